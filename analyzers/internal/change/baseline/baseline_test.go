package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// findings makes one finding a word, with one fingerprint a letter: a capital
// is an error, and its small letter the same hazard as a warning.
func findings(words string) []finding.Finding {
	var fs []finding.Finding
	for word := range strings.FieldsSeq(words) {
		f := finding.Finding{Rule: "stablekey", Message: word}
		for _, c := range strings.Trim(word, "-") {
			id := strings.ToLower(string(c))
			fp := finding.Fingerprint{ID: id, Subject: "about " + id, Severity: finding.Warning}
			if id != string(c) {
				fp.Severity = finding.Error
			}
			f.Fingerprints = append(f.Fingerprints, fp)
		}
		fs = append(fs, f)
	}
	return fs
}

func TestCompare(t *testing.T) {
	for _, test := range []struct{ name, known, now, fresh, stale string }{
		{"unchanged", "A bC", "A bC", "", ""},
		{"new finding", "A", "A B", "B", ""},
		{"new path to an old finding", "A", "AB", "AB", ""},
		{"worse", "a", "A", "A", ""},
		{"one path worse", "Ab", "AB", "AB", ""},
		{"better", "A", "a", "", ""},
		{"fixed", "A B", "B", "", "a"},
		{"one path fixed", "AB", "A", "", "b"},
		{"split in two", "AB", "A B", "", ""},
		{"copied", "A", "A A", "A", ""},
		{"one of two copies fixed", "A A", "A", "", "a"},
		{"twins of two severities", "A a", "a A", "", ""},
		{"a warning beside its old error", "A", "a A", "a", ""},
		{"no fingerprint", "-", "-", "-", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			fresh, stale := Of(findings(test.known)).Compare(findings(test.now))
			var gotFresh, gotStale []string
			for _, f := range fresh {
				gotFresh = append(gotFresh, f.Message)
			}
			for _, e := range stale {
				gotStale = append(gotStale, e.ID)
			}
			if got := strings.Join(gotFresh, " "); got != test.fresh {
				t.Errorf("fresh = %q, want %q", got, test.fresh)
			}
			if got := strings.Join(gotStale, " "); got != test.stale {
				t.Errorf("stale = %q, want %q", got, test.stale)
			}
		})
	}
}

func write(t *testing.T, fs []finding.Finding) (name, text string) {
	t.Helper()
	name = filepath.Join(t.TempDir(), "baseline")
	if err := Of(fs).Write(name); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return name, string(data)
}

func TestWriteIsSorted(t *testing.T) {
	fs := findings("C bA")
	fs[0].Rule = "missingkey"
	want := "chargeonce baseline 1\n" + legend + `
missingkey error c about c
stablekey error a about a
stablekey warning b about b
`
	for range 2 {
		if _, text := write(t, fs); text != want {
			t.Errorf("got\n%s\nwant\n%s", text, want)
		}
		slices.Reverse(fs)
	}
}

func TestSubjectCannotAddAnEntry(t *testing.T) {
	fs := findings("A")
	fs[0].Fingerprints[0].Subject = "x\r\nstablekey error b\u2028\xff"
	name, _ := write(t, fs)
	if b, err := Read(name); err != nil || len(b) != 1 || b[0].ID != "a" {
		t.Errorf("Read = %v, %v", b, err)
	}
}

func TestReadAsPeopleSaveIt(t *testing.T) {
	_, text := write(t, findings("A b"))
	for name, text := range map[string]string{
		"as written":       text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"byte-order mark":  "\ufeff" + text,
		"no final newline": strings.TrimSpace(text),
		"comments":         "# ours\n\n" + text + "  # to fix in May\n",
		"aligned":          strings.ReplaceAll(text, "stablekey ", " stablekey \t"),
	} {
		b, err := parse("f", text)
		if fresh, stale := b.Compare(findings("A b")); err != nil || len(fresh)+len(stale) > 0 {
			t.Errorf("%s: fresh %v, stale %v, error %v", name, fresh, stale, err)
		}
	}
	if b, _ := parse("f", text); b[1].Line != 4 || b[1].Subject != "about b" {
		t.Errorf("second entry = %#v", b[1])
	}
}

func TestReadRefuses(t *testing.T) {
	const top = "chargeonce baseline 1\n"
	for text, want := range map[string]string{
		"":                              "f:1: not a baseline",
		`{"findings": []}`:              "f:1: not a baseline",
		"\xff\xfec\x00h\x00":            "UTF-8",
		"chargeonce baseline 0":         "f:1: not a baseline",
		"# x\nchargeonce baseline 2\n?": "f:2: baseline version 2 is newer",
		top + "stablekey error":         "f:2: damaged entry",
		top + "\nstablekey fatal a x":   "f:3: damaged entry",
		top + top:                       "f:2: damaged entry",
		top + "<<<<<<< HEAD\n":          "f:2: unresolved merge conflict",
	} {
		if _, err := parse("f", text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("parse(%q) = %v, want %q", text, err, want)
		}
	}
	if _, err := Read(filepath.Join(t.TempDir(), "none")); !strings.Contains(fmt.Sprint(err), "-write-baseline") {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestSizeLimit(t *testing.T) {
	name, before := write(t, findings("A"))
	huge := Baseline{{Rule: strings.Repeat("x", maxSize)}}
	if err := huge.Write(name); !strings.Contains(fmt.Sprint(err), "32 MiB") {
		t.Errorf("Write = %v", err)
	}
	if after, _ := os.ReadFile(name); string(after) != before {
		t.Error("a failed Write changed the file")
	}

	if err := os.Truncate(name, maxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(name); !strings.Contains(fmt.Sprint(err), "32 MiB") {
		t.Errorf("Read = %v", err)
	}
}

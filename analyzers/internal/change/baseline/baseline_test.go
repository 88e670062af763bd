package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/hazard"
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

// compare returns the messages of the findings that are new under b, and the IDs of its stale entries.
func compare(b Baseline, fs []finding.Finding) (fresh, stale string) {
	hazards := hazard.List(fs)
	owed, entries := b.Compare(hazards)
	var messages, ids []string
	last := -1
	for i, h := range hazards {
		if owed[i] > 0 && h.Finding != last {
			messages, last = append(messages, fs[h.Finding].Message), h.Finding
		}
	}
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return strings.Join(messages, " "), strings.Join(ids, " ")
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
			for _, version := range []int{1, 2} {
				b := Of(hazard.List(findings(test.known)))
				b.Version = version
				if fresh, stale := compare(b, findings(test.now)); fresh != test.fresh || stale != test.stale {
					t.Errorf("version %d: fresh %q and stale %q, want %q and %q", version, fresh, stale, test.fresh, test.stale)
				}
			}
		})
	}
}

// reachedFrom makes one error, with one way from a trigger for each letter.
func reachedFrom(triggers string) []finding.Finding {
	fs := findings("A")
	for _, c := range triggers {
		fp := &fs[0].Fingerprints[0]
		fp.Origins = append(fp.Origins, finding.Origin{Trigger: `POST /"` + string(c), Ways: 1, Severity: finding.Error})
	}
	return fs
}

func TestExcusesOnlyTheFlowsItRecorded(t *testing.T) {
	name, _ := write(t, reachedFrom("xxy"))
	recorded, err := Read(name)
	if err != nil {
		t.Fatal(err)
	}
	first, err := parse("f", "chargeonce baseline 1\nstablekey error a about a\n")
	if err != nil || !first.Outdated() || recorded.Outdated() {
		t.Fatalf("version 1 is read as %v, %v", first, err)
	}
	for _, test := range []struct{ now, fresh, stale string }{
		{"yxx", "", ""},
		{"xxyz", "A", ""},
		{"xxyy", "A", ""},
		{"xy", "", "a"},
		{"xxz", "A", "a"},
	} {
		if fresh, stale := compare(recorded, reachedFrom(test.now)); fresh != test.fresh || stale != test.stale {
			t.Errorf("%s: fresh %q and stale %q, want %q and %q", test.now, fresh, stale, test.fresh, test.stale)
		}
		if fresh, stale := compare(first, reachedFrom(test.now)); fresh+stale != "" {
			t.Errorf("%s: version 1 leaves %q fresh and %q stale", test.now, fresh, stale)
		}
	}
}

func TestWriteReplacesOnlyABaseline(t *testing.T) {
	dir := t.TempDir()
	for text, replaced := range map[string]bool{
		"": true,
		"\ufeff# ours\r\nchargeonce baseline 1\r\n": true,
		"chargeonce baseline 2\ndamaged\n":          true,
		"<<<<<<< HEAD\nchargeonce baseline 1\n":     true,
		"# Shop\n":                                  false,
		"version: 1\n":                              false,
		"package a\n\nchargeonce baseline 1\n":      false,
	} {
		name := filepath.Join(dir, "file")
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Of(nil).Write(name)
		if after, _ := os.ReadFile(name); (err == nil) != replaced || (string(after) != text) != replaced {
			t.Errorf("over %q, Write gives %v and leaves %q", text, err, after)
		}
	}
	for _, name := range []string{dir, filepath.Join(dir, "...")} {
		if err := Of(nil).Write(name); err == nil {
			t.Errorf("wrote %s", name)
		}
	}
}

func write(t *testing.T, fs []finding.Finding) (name, text string) {
	t.Helper()
	name = filepath.Join(t.TempDir(), "baseline")
	if err := Of(hazard.List(fs)).Write(name); err != nil {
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
	want := "chargeonce baseline 2\n" + legend + `
missingkey error c 1 "" about c
stablekey error a 1 "" about a
stablekey warning b 1 "" about b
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
	if b, err := Read(name); err != nil || len(b.Entries) != 1 || b.Entries[0].ID != "a" {
		t.Errorf("Read = %v, %v", b, err)
	}
}

func TestReadAsPeopleSaveIt(t *testing.T) {
	file, text := write(t, findings("A b"))
	for name, text := range map[string]string{
		"as written":       text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"byte-order mark":  "\ufeff" + text,
		"no final newline": strings.TrimSpace(text),
		"comments":         "# ours\n\n" + text + "  # to fix in May\n",
		"aligned":          strings.ReplaceAll(text, "stablekey ", " stablekey \t"),
	} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		b, err := Read(file)
		if fresh, stale := compare(b, findings("A b")); err != nil || fresh+stale != "" {
			t.Errorf("%s: fresh %v, stale %v, error %v", name, fresh, stale, err)
		}
	}
	if b, _ := parse("f", text); b.Entries[1].Line != 4 || b.Entries[1].Subject != "about b" {
		t.Errorf("second entry = %#v", b.Entries[1])
	}
}

func TestReadRefuses(t *testing.T) {
	const top = "chargeonce baseline 1\n"
	for text, want := range map[string]string{
		"":                              "f:1: not a baseline",
		`{"findings": []}`:              "f:1: not a baseline",
		"\xff\xfec\x00h\x00":            "UTF-8",
		"chargeonce baseline 0":         "f:1: not a baseline",
		"# x\nchargeonce baseline 3\n?": "f:2: baseline version 3 is newer",
		top + "stablekey error":         "f:2: damaged entry",
		top + "\nstablekey fatal a x":   "f:3: damaged entry",
		"chargeonce baseline 2\nstablekey error a x": "f:2: damaged entry",
		top + top:              "f:2: damaged entry",
		top + "<<<<<<< HEAD\n": "f:2: unresolved merge conflict",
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
	huge := Baseline{Entries: []Entry{{Rule: strings.Repeat("x", maxSize)}}}
	if err := huge.Write(name); !strings.Contains(fmt.Sprint(err), "128 MiB") {
		t.Errorf("Write = %v", err)
	}
	if after, _ := os.ReadFile(name); string(after) != before {
		t.Error("a failed Write changed the file")
	}

	if err := os.Truncate(name, maxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(name); !strings.Contains(fmt.Sprint(err), "128 MiB") {
		t.Errorf("Read = %v", err)
	}
}

// A file of version 1 was written by an analysis that named some scopes otherwise.
func TestVersion1ExcusesByCall(t *testing.T) {
	const call, other = "shop:pay>charge.New#1", "shop:tip>charge.New#1"
	const loop, ticker = "retry shop:Run>pay#1 | ", "schedule shop:Run>pay#1 | "
	known := Baseline{Version: 1, Entries: []Entry{
		{Rule: "missingkey", Severity: finding.Error, ID: loop + call, Ways: 1, Subject: loop + call},
	}}
	for _, test := range []struct {
		name     string
		subjects []string
		want     []int
	}{
		{"another name for its scope", []string{ticker + call}, []int{0}},
		{"a way in no scope", []string{loop + call, call}, []int{0, 0}},
		{"a second scope", []string{loop + call, ticker + call}, []int{0, 1}},
		{"another call", []string{loop + other, other}, []int{1, 1}},
	} {
		var hazards []hazard.Hazard
		for i, subject := range test.subjects {
			hazards = append(hazards, hazard.Hazard{
				Rule: "missingkey", ID: subject, Subject: "missingkey | " + subject, Finding: i,
				Origin: finding.Origin{Ways: 1, Severity: finding.Error},
			})
		}
		if owed, _ := known.Compare(hazards); !slices.Equal(owed, test.want) {
			t.Errorf("%s: %v are new, want %v", test.name, owed, test.want)
		}
	}
}

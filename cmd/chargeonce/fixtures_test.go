package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestFixtures judges each case, a folder GROUP/NAME of a fixture module, by the
// one line in it of the form
//
//	// expect: error stablekey, warning consumerclaim, any tickerlock, may txclaim
//	// expect: quiet
//
// A severity is the highest that the rule must report there, "any" takes either,
// and "may" allows the rule. Every other rule must be quiet.
func TestFixtures(t *testing.T) {
	// The modules take turns, or go vet would compile the libraries that they share twice.
	for _, module := range []string{"cases", "optin"} {
		t.Run(module, func(t *testing.T) {
			dir := filepath.Join(root, "testdata", module)
			cases := readCases(t, dir)
			output(t, dir, "go", "mod", "download")

			t.Run("command", func(t *testing.T) {
				first := output(t, dir, tool())
				if again := output(t, dir, tool()); !bytes.Equal(first, again) {
					t.Errorf("from the cache the report is\n%s\nbut it was\n%s", again, first)
				}
				found := fromCommand(t, dir)
				for i, r := range found {
					if slices.Contains(found[:i], r) {
						t.Errorf("reported twice: %s", r)
					}
				}
				judge(t, cases, found)
			})
			t.Run("vet", func(t *testing.T) {
				if testing.Short() {
					t.Skip("go vet compiles every library that the fixtures use")
				}
				judge(t, cases, fromVet(t, dir))
			})
		})
	}
}

// An expectation gives the level of each rule that a case names.
type expectation map[string]string

var expectLine = regexp.MustCompile(`(?m)^// expect: (.+)$`)

func caseOf(file string) string {
	parts := strings.SplitN(file, "/", 3)
	return strings.Join(parts[:len(parts)-1], "/")
}

func readCases(t *testing.T, dir string) map[string]expectation {
	cases := map[string]expectation{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") {
			return err
		}
		for _, match := range expectLine.FindAllStringSubmatch(readFile(t, filepath.Join(dir, file)), -1) {
			if cases[caseOf(file)] != nil {
				t.Errorf("%s has more than one expect line", caseOf(file))
			}
			want := expectation{}
			for term := range strings.SplitSeq(match[1], ",") {
				if level, rule, ok := strings.Cut(strings.TrimSpace(term), " "); ok {
					want[rule] = level
				} else if level != "quiet" {
					t.Errorf("%s: cannot read %q", file, term)
				}
			}
			cases[caseOf(file)] = want
		}
		return nil
	})
	if err != nil || len(cases) == 0 {
		t.Fatalf("%d cases in %s: %v", len(cases), dir, err)
	}
	return cases
}

func judge(t *testing.T, cases map[string]expectation, found []result) {
	worst := map[[2]string]string{}
	for _, r := range found {
		name := caseOf(r.File)
		if cases[name][r.Rule] == "" {
			t.Errorf("false alarm: %s", r)
		}
		if key := [2]string{name, r.Rule}; worst[key] != "error" {
			worst[key] = r.Severity
		}
	}
	for name, want := range cases {
		for rule, level := range want {
			switch got := worst[[2]string{name, rule}]; {
			case level == "may":
			case got == "":
				t.Errorf("%s: missed %s %s", name, level, rule)
			case level != "any" && level != got:
				t.Errorf("%s: %s has severity %s, want %s", name, rule, got, level)
			}
		}
	}
}

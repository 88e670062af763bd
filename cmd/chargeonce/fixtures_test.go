package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var rewrite = flag.String("wants", "", "rewrite the want comments of the fixtures that match this GROUP/NAME `pattern`")

// TestFixtures judges each case, a folder GROUP/NAME of a fixture module, by its
// expect line and its want comments, which testdata/cases/README.md describes.
func TestFixtures(t *testing.T) {
	// The modules take turns, or go vet would compile the libraries that they share twice.
	for _, module := range []string{"cases", "optin"} {
		t.Run(module, func(t *testing.T) {
			dir := filepath.Join(root, "testdata", module)
			output(t, dir, "go", "mod", "download")
			m := fixtureModule(dir)
			cases, want := m.readExpectations(t), m.readWants(t)

			found := m.underCommand(t)
			wrong := judge(t, cases, found)
			got := termsOf(found)
			if testing.Short() { // go vet compiles every library that the fixtures use
				got.assumeVet(want)
			} else {
				got.compareVet(termsOf(fromVet(t, dir)))
			}
			m.addFlows(t, got, found)
			got.confirmNoPayment(want)

			if *rewrite != "" {
				m.writeWants(t, got, func(name string) bool {
					chosen, _ := path.Match(*rewrite, name)
					return chosen && !wrong[name]
				})
				want = m.readWants(t)
			}
			compareWants(t, cases, got, want)
		})
	}
}

// A fixtureModule is the folder of a module of cases.
type fixtureModule string

func (m fixtureModule) underCommand(t *testing.T) []result {
	dir := string(m)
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
	return found
}

// addFlows adds the audit's flows for each case with no error. An error shows that
// the payment was seen, but a milder verdict could also come from missing the call or a scope.
func (m fixtureModule) addFlows(t *testing.T, got terms, found []result) {
	var audit struct {
		Flows []auditedFlow
		Calls []struct {
			line
			Triggers []struct{ Kind string }
		}
	}
	if err := json.Unmarshal(output(t, string(m), tool(), "audit", "-format=json"), &audit); err != nil {
		t.Fatal(err)
	}
	scopes := map[line][]string{}
	for _, call := range audit.Calls {
		for _, trigger := range call.Triggers {
			if trigger.Kind != "call" {
				scopes[call.line] = append(scopes[call.line], trigger.Kind)
			}
		}
	}
	hasError := map[string]bool{}
	for _, r := range found {
		hasError[caseOf(r.File)] = hasError[caseOf(r.File)] || r.Severity == "error"
	}
	for _, f := range audit.Flows {
		if !hasError[caseOf(f.Call.File)] {
			got.add(f.Call, f.term(scopes[f.Call]))
		}
	}
}

// An auditedFlow is as much of a flow in the audit as a want comment tells.
type auditedFlow struct {
	Call     line
	Payment  bool
	Key      struct{ Verdict string }
	Defences []struct{ Kind, Evidence string }
	Doubts   []struct{ Evidence string }
}

// term spells f, as in "payment(consumer, retry: stable key, claim)".
func (f auditedFlow) term(scopes []string) string {
	if !f.Payment {
		return noPayment
	}
	facts := []string{strings.Replace(f.Key.Verdict, "none", "no", 1) + " key"}
	for _, d := range f.Defences {
		facts = append(facts, strings.TrimPrefix(d.Evidence+" "+d.Kind, "seen "))
	}
	for _, d := range f.Doubts {
		if d.Evidence == "unknown" {
			facts = append(facts, "unknown")
		}
	}
	around := strings.Join(slices.Compact(slices.Sorted(slices.Values(scopes))), ", ")
	return "payment(" + cmp.Or(around, "no scope") + ": " + strings.Join(slices.Compact(facts), ", ") + ")"
}

func compareWants(t *testing.T, cases map[string]expectation, got, want terms) {
	both := maps.Clone(want)
	maps.Copy(both, got)
	asserted := map[string]bool{}
	for _, at := range slices.SortedFunc(maps.Keys(both), compareLines) {
		asserted[caseOf(at.File)] = true
		if !slices.Equal(got[at], want[at]) {
			t.Errorf("%s:%d:\n got %q\nwant %q", at.File, at.Line, got[at], want[at])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		if !asserted[name] {
			t.Errorf("%s: nothing was found; if that is right, write %q on its Stripe call", name, wantPrefix+noPayment)
		}
	}
}

// An expectation gives the level of each rule that a case names.
type expectation map[string]string

var expectLine = regexp.MustCompile(`^// expect: (.+)$`)

func caseOf(file string) string {
	parts := strings.SplitN(file, "/", 3)
	return strings.Join(parts[:len(parts)-1], "/")
}

func (m fixtureModule) readExpectations(t *testing.T) map[string]expectation {
	cases, lines := map[string]expectation{}, map[string]int{}
	for _, file := range m.files(t) {
		name := caseOf(file)
		if cases[name] == nil {
			cases[name] = expectation{}
		}
		for _, text := range m.readLines(t, file) {
			match := expectLine.FindStringSubmatch(text)
			if match == nil {
				continue
			}
			lines[name]++
			for term := range strings.SplitSeq(match[1], ",") {
				if level, rule, ok := strings.Cut(strings.TrimSpace(term), " "); ok {
					cases[name][rule] = level
				} else if level != "quiet" {
					t.Errorf("%s: cannot read %q", file, term)
				}
			}
		}
	}
	for name := range cases {
		if lines[name] != 1 {
			t.Errorf("%s has %d expect lines, want one", name, lines[name])
		}
	}
	return cases
}

// judge holds the command's findings against the expect lines, and returns the cases that fail.
func judge(t *testing.T, cases map[string]expectation, found []result) (wrong map[string]bool) {
	wrong = map[string]bool{}
	fail := func(name, fault string) {
		wrong[name] = true
		t.Errorf("%s: %s", name, fault)
	}
	worst := map[[2]string]string{}
	for _, r := range found {
		name := caseOf(r.File)
		if cases[name][r.Rule] == "" {
			fail(name, "false alarm: "+r.String())
		}
		if key := [2]string{name, r.Rule}; worst[key] != "error" {
			worst[key] = r.Severity
		}
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		for rule, level := range cases[name] {
			switch got := worst[[2]string{name, rule}]; {
			case level == "may":
			case got == "":
				fail(name, "missed "+level+" "+rule)
			case level != "any" && level != got:
				fail(name, rule+" has severity "+got+", want "+level)
			}
		}
	}
	return wrong
}

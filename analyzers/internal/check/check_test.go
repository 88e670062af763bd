package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// atKey reports every path where its key goes missing, and traces it from there.
func atKey() rule.Rule {
	return rule.Rule{Name: "missingkey", Check: func(p *payment.Flow, _ rule.Settings) []finding.Finding {
		return []finding.Finding{{
			Rule: "missingkey", Severity: finding.Error, Position: p.Key.Missing.At, Message: "no key",
			Trace:        []finding.Step{{Position: p.Key.Missing.At}, {Position: p.Call.Position}},
			Fingerprints: []finding.Fingerprint{{ID: p.Call.ID, Subject: p.Call.ID, Severity: finding.Error}},
		}}
	}}
}

func pathThrough(entry, key, call finding.Position) *payment.Flow {
	return &payment.Flow{
		Call:  payment.Call{Site: payment.Site{Position: call, ID: fmt.Sprint(call.Line)}, Payment: true},
		Route: []finding.Step{{Position: entry}, {Position: key}, {Position: call}},
		Key:   payment.Key{Missing: &payment.Missing{At: key}},
	}
}

func line(file string, n int) finding.Position {
	return finding.Position{File: file, Line: n, Column: 1}
}

func ignoring(at finding.Position) digest.Directive {
	return digest.Directive{Text: "ignore missingkey known", File: at.File, Line: at.Line, First: at.Line, Last: at.Line}
}

func everyFile(string) bool { return true }

func TestIgnoringOneCallLeavesTheOthersOfAFinding(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.go")
	key := line(file, 1)
	k := New(&Program{
		Flows:      []*payment.Flow{pathThrough(key, key, line(file, 2)), pathThrough(key, key, line(file, 3))},
		Directives: []digest.Directive{ignoring(line(file, 2)), ignoring(line(file, 4))},
	}, new(config.Config), everyFile)

	if unused := k.Unused(); len(unused) > 0 {
		t.Errorf("before the rule has run, Unused = %v", unused)
	}
	got := k.Run(atKey())
	if len(got) != 1 || len(got[0].Fingerprints) != 1 || got[0].Trace[1].Line != 3 || k.Suppressed != 1 {
		t.Errorf("got %+v and %d suppressed, want the call on line 3 and one", got, k.Suppressed)
	}
	if unused := k.Unused(); len(unused) != 1 || unused[0].Line != 4 {
		t.Errorf("Unused = %v, want the one on line 4", unused)
	}
}

func TestSelection(t *testing.T) {
	dir := t.TempDir()
	for _, module := range []string{"app", "lib"} {
		if err := os.MkdirAll(filepath.Join(dir, module), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, module, "go.mod"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	at := func(name string) finding.Position { return line(filepath.Join(dir, name), 1) }
	selected := func(file string) bool { return file == at("app/chosen.go").File }

	for _, tt := range []struct {
		entry, key, call string
		findings, calls  int
	}{
		{"app/chosen.go", "app/chosen.go", "app/x/x.go", 1, 1},
		{"app/x/x.go", "app/x/x.go", "app/chosen.go", 1, 1},
		{"app/chosen.go", "app/x/x.go", "app/x/x.go", 0, 1},
		{"app/chosen.go", "lib/lib.go", "lib/lib.go", 1, 1},
		{"app/chosen.go", "app/vendor/v/v.go", "app/vendor/v/v.go", 1, 1},
		{"lib/lib.go", "lib/lib.go", "lib/lib.go", 0, 0},
	} {
		flow := pathThrough(at(tt.entry), at(tt.key), at(tt.call))
		k := New(&Program{Flows: []*payment.Flow{flow}}, new(config.Config), selected)
		if findings := len(k.Run(atKey())); findings != tt.findings || k.Calls() != tt.calls {
			t.Errorf("%+v: got %d findings and %d calls", tt, findings, k.Calls())
		}
	}
}

func TestDirectiveFingerprintsSurviveMoves(t *testing.T) {
	ids := func(first, second int) []string {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "go.mod"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		file := filepath.Join(dir, "a.go")
		p := &Program{Directives: []digest.Directive{
			{Text: "nope", File: file, Line: first}, {Text: "nope", File: file, Line: second},
		}}
		var all []string
		for _, f := range New(p, new(config.Config), everyFile).Malformed() {
			all = append(all, f.Fingerprints[0].ID)
		}
		return all
	}
	if before, after := ids(1, 2), ids(7, 9); len(before) != 2 || before[0] == before[1] || !slices.Equal(before, after) {
		t.Errorf("got %v and then %v, want the same two", before, after)
	}
}

func TestFindingsMoveToLinesThatCanBeEdited(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) finding.Position { return line(filepath.Join(dir, name), 1) }
	for name, test := range map[string]struct {
		entry, key, call string
		trigger          payment.TriggerKind
		want             string // "" if it is only counted
	}{
		"down the trace":    {"main.go", "gen.go", "pay.go", payment.Command, "pay.go"},
		"up the route":      {"main.go", "gen.go", "gen.go", payment.Command, "main.go"},
		"out of a library":  {"main.go", "lib.go", "lib.go", payment.Uncalled, "main.go"},
		"generated program": {"gen.go", "gen.go", "gen.go", payment.Command, "gen.go"},
		"generated, unused": {"gen.go", "gen.go", "gen.go", payment.Uncalled, ""},
		"excluded":          {"main.go", "old.go", "pay.go", payment.Command, ""},
	} {
		flow := pathThrough(at(test.entry), at(test.key), at(test.call))
		flow.Trigger.Kind = test.trigger
		p := &Program{
			Flows: []*payment.Flow{flow}, Generated: []string{at("gen.go").File}, Borrowed: []string{at("lib.go").File},
		}
		k := New(p, &config.Config{Dir: dir, Exclude: []string{"old.go"}}, everyFile)
		switch got := k.Run(atKey()); {
		case test.want == "" && (len(got) > 0 || k.Excluded != 1):
			t.Errorf("%s: got %v and %d excluded", name, got, k.Excluded)
		case test.want != "" && (len(got) != 1 || got[0].Position != at(test.want) || k.Excluded > 0):
			t.Errorf("%s: got %v and %d excluded, want one in %s", name, got, k.Excluded, test.want)
		}
	}
}

package check

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func TestALibraryThatOnlyDoesHarmIsLeftOut(t *testing.T) {
	library := &digest.Package{
		Strings: []string{"", "lib.go"},
		Funcs:   []*digest.Func{{Instrs: []digest.Instr{{Pos: digest.Pos{File: 1}}}}},
	}
	inside := payment.Site{Position: finding.Position{File: "lib.go"}}
	outside := payment.Site{Position: finding.Position{File: "own.go"}}
	flow := func(doubt payment.Site, evidence payment.Evidence, scope payment.Site) *Program {
		return &Program{Flows: []*payment.Flow{{
			Doubts: []payment.Doubt{{Site: doubt, Evidence: evidence}},
			Scopes: []payment.Scope{{Site: scope}},
		}}}
	}
	for name, c := range map[string]struct {
		program *Program
		worse   bool
	}{
		"a problem in it":         {&Program{Problems: []finding.Step{{Position: inside.Position}}}, true},
		"a problem elsewhere":     {&Program{Problems: []finding.Step{{Position: outside.Position}}}, false},
		"an unknown and no scope": {flow(inside, payment.Unknown, outside), true},
		"an unknown and a scope":  {flow(inside, payment.Unknown, inside), false},
		"an unknown elsewhere":    {flow(outside, payment.Unknown, outside), false},
		"an assumption":           {flow(inside, payment.Assumed, outside), false},
	} {
		if got := c.program.isWorseFor(library); got != c.worse {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

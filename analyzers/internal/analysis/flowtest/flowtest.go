// Package flowtest turns Go source text into flows, in process. The text is as
// package sourcetest describes it.
//
// It imports the whole analysis, so a stage can use it only from an external
// test package. Tests inside a stage's package use sourcetest alone.
package flowtest

import (
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/check"
	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

// Link returns the whole program that text makes under the default settings,
// with any problems that the analysis met.
func Link(tb testing.TB, text string) *check.Program {
	tb.Helper()
	dir, pkgs := sourcetest.Load(tb, text)
	return check.Link(tb.Context(), new(config.Config), pkgs, schema.New(schema.Find(dir), pkgs), true)
}

// Flows returns the flows of text. It ends the test if the analysis met a problem.
func Flows(tb testing.TB, text string) []*payment.Flow {
	tb.Helper()
	program := Link(tb, text)
	if len(program.Problems) > 0 {
		tb.Fatalf("problems: %v", program.Problems)
	}
	return program.Flows
}

// Only returns the flow of a text that must have exactly one.
func Only(tb testing.TB, text string) *payment.Flow {
	tb.Helper()
	flows := Flows(tb, text)
	if len(flows) != 1 {
		for _, f := range flows {
			tb.Logf("from %q to %s on line %d", f.Trigger.Name, f.Call.Name, f.Call.Line)
		}
		tb.Fatalf("got %d flows, want one", len(flows))
	}
	return flows[0]
}

package analysis_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

// lopsided returns a program with a costly flow between two cheap ones.
func lopsided(t *testing.T) []*digest.Package {
	var text strings.Builder
	for _, name := range []string{"Before", "Costly", "Later"} {
		fmt.Fprintf(&text, "func %s(key string) {\n", name)
		if name == "Costly" {
			text.WriteString(strings.Repeat("key = strings.TrimSpace(key)\n", 3000))
		}
		text.WriteString("params := &stripe.ChargeParams{}\nparams.SetIdempotencyKey(key)\ncharge.New(params)\n}\n")
	}
	return sourcetest.Digests(t, text.String())
}

func linkWithin(ctx context.Context, pkgs []*digest.Package, budget fixpoint.Budget) analysis.Result {
	return analysis.Link(ctx, pkgs, analysis.Options{Catalog: catalog.New(), Whole: true, Budget: budget})
}

// stable returns the triggers of the flows whose keys are stable.
func stable(flows []*payment.Flow) string {
	var names []string
	for _, f := range flows {
		if f.Key.Stable() {
			names = append(names, f.Trigger.Name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestTaskBudgetCostsOnlyItsFlow(t *testing.T) {
	pkgs, budget := lopsided(t), analysis.DefaultBudget()
	if got := linkWithin(t.Context(), pkgs, budget); len(got.Problems) > 0 ||
		stable(got.Flows) != "Before Costly Later" {
		t.Errorf("within the budget: got %q and the problems %v", stable(got.Flows), got.Problems)
	}
	budget.Task = 1500
	got := linkWithin(t.Context(), pkgs, budget)
	if len(got.Problems) != 1 || got.Problems[0].Note != "Costly: the analysis stopped here after 1500 steps" {
		t.Errorf("got the problems %v, want one for Costly", got.Problems)
	}
	if stable(got.Flows) != "Before Later" {
		t.Errorf("got stable keys in %q, want the two cheap flows", stable(got.Flows))
	}
}

// Wherever the steps run out, the result says so once.
func TestTotalBudgetIsNeverSilent(t *testing.T) {
	pkgs, budget := lopsided(t), analysis.DefaultBudget()
	budget.Total = linkWithin(t.Context(), pkgs, budget).Steps
	if got := linkWithin(t.Context(), pkgs, budget); len(got.Problems) > 0 {
		t.Errorf("with just enough steps: %v", got.Problems)
	}
	for budget.Total--; budget.Total > 0; budget.Total /= 3 {
		got := linkWithin(t.Context(), pkgs, budget)
		if len(got.Problems) != 1 || !strings.Contains(got.Problems[0].Note,
			fmt.Sprint("after ", budget.Total, " steps")) {
			t.Errorf("with %d steps: got %d flows and the problems %v", budget.Total, len(got.Flows), got.Problems)
		}
	}
}

func TestCancelledLinkDoesNoWork(t *testing.T) {
	pkgs := lopsided(t)
	whole := linkWithin(t.Context(), pkgs, analysis.DefaultBudget())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := linkWithin(ctx, pkgs, analysis.DefaultBudget()); stable(got.Flows) != "" || got.Steps > whole.Steps/100 {
		t.Errorf("got stable keys in %q after %d of %d steps", stable(got.Flows), got.Steps, whole.Steps)
	}
}

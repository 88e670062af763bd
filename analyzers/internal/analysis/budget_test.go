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

func hasUnknown(f *payment.Flow) bool {
	return slices.ContainsFunc(f.Doubts, func(d payment.Doubt) bool { return d.Evidence == payment.Unknown }) ||
		f.Repeat.Evidence == payment.Unknown
}

func TestLookupBudget(t *testing.T) {
	pkgs := sourcetest.Digests(t, `
		func Pay(db *sql.DB, id string) {
			var found string
			if err := db.QueryRow("SELECT id FROM attempts WHERE id = $1", id).Scan(&found); err == sql.ErrNoRows {
				start(db, id)
			}
		}
		func start(db *sql.DB, id string) {
			db.Exec("INSERT INTO attempts (id) VALUES ($1)", id)
			charge.New(&stripe.ChargeParams{})
		}`)
	budget := analysis.DefaultBudget()
	if f := linkWithin(t.Context(), pkgs, budget).Flows[0]; !f.Checked || hasUnknown(f) {
		t.Errorf("within the budget: got the defences %v and the doubts %v, want a prior check", f.Defences, f.Doubts)
	}
	budget.Lookups = 0
	if f := linkWithin(t.Context(), pkgs, budget).Flows[0]; f.Checked || !hasUnknown(f) {
		t.Errorf("beyond it: got the defences %v and the doubts %v, want an unknown", f.Defences, f.Doubts)
	}
}

// Only a question of a later stage tells the two calls apart.
func TestSplittingBudget(t *testing.T) {
	pkgs := sourcetest.Digests(t, `
		func pay(db *sql.DB, claim string) {
			if result, err := db.Exec(claim); err == nil {
				if n, _ := result.RowsAffected(); n == 1 {
					charge.New(&stripe.ChargeParams{})
				}
			}
		}
		func Claimed(db *sql.DB)   { pay(db, "INSERT INTO claims (id) VALUES (1) ON CONFLICT DO NOTHING") }
		func Unclaimed(db *sql.DB) { pay(db, "UPDATE orders SET paid = true WHERE id = 1") }`)
	verdicts := func(budget fixpoint.Budget) (all []string) {
		for _, f := range linkWithin(t.Context(), pkgs, budget).Flows {
			all = append(all, fmt.Sprintf("%s: claimed %t, unknown %t", f.Trigger.Name, f.Claimed, hasUnknown(f)))
		}
		return all
	}
	budget := analysis.DefaultBudget()
	want := []string{"Claimed: claimed true, unknown false", "Unclaimed: claimed false, unknown false"}
	if got := verdicts(budget); !slices.Equal(got, want) {
		t.Errorf("within the budget: got %q", got)
	}
	budget.Splitting, want[1] = 0, "Unclaimed: claimed false, unknown true"
	if got := verdicts(budget); !slices.Equal(got, want) {
		t.Errorf("beyond it: got %q", got)
	}
}

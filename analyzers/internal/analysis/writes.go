package analysis

import (
	"net/http"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/judge"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// findWrites returns the calls that may write to Stripe and that a rule may have
// something to say of, and a stub of a flow for each of the other writes.
func findWrites(values *value.Tracer) (writes []*ir.Edge, stubs []*payment.Flow) {
	p := values.Program
	for _, e := range p.External(ir.IsWrite) {
		matters := true
		// If it fails, the write is judged in full.
		_ = values.Solver.Attempt(func() { matters = judge.Matters(values, e) })
		if matters {
			writes = append(writes, e)
		} else if !e.Site.Func.Foreign() {
			stubs = append(stubs, judge.Stub(e))
		}
	}
	return append(writes, values.SendsToStripe(http.MethodPost)...), stubs
}

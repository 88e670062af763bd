package value

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/sdk"
)

// SendsToStripe returns the plain HTTP calls that may send Stripe a request with a
// verb. One that cannot be followed is among them.
func (t *Tracer) SendsToStripe(verb string) []*ir.Edge {
	return slices.DeleteFunc(sendsNearPayments(t.Program), func(e *ir.Edge) bool {
		may := true
		_ = t.Solver.Attempt(func() { may = t.maySendToStripe(e, verb) })
		return !may
	})
}

// sendsNearPayments returns the plain HTTP calls that some package leads to which spells
// Stripe's host or the path of a payment. A service makes many others, to any address.
func sendsNearPayments(p *ir.Program) []*ir.Edge {
	spells := map[string]bool{}
	for _, pkg := range p.Packages {
		if slices.ContainsFunc(pkg.Strings, spellsPayment) {
			spells[pkg.Path] = true
		}
	}
	if len(spells) == 0 {
		return nil
	}
	return slices.DeleteFunc(p.External(ir.Is[catalog.Send]), func(e *ir.Edge) bool {
		for fn := range ir.Reaching([]*ir.Edge{e}) {
			if spells[fn.Symbol.Package()] {
				return false
			}
		}
		return true
	})
}

// spellsPayment allows for an address whose version is in a part that is not constant.
func spellsPayment(text string) bool {
	path, relative := strings.CutPrefix(strings.TrimPrefix(text, "%s"), "/")
	return strings.Contains(text, sdk.Host) || strings.Contains(text, "/v") && catalog.HasPaymentPath(text) ||
		relative && catalog.HasPaymentPath("/v1/"+path)
}

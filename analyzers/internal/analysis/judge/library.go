package judge

import (
	"fmt"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// noteLibraries says where a path rests on code that is only taken to run the payment
// once, and which declaration would settle that. The doubt is an assumption and not an
// unknown: such code can only add repeats, so it makes no error less sure.
func (j *verdict) noteLibraries() {
	t := j.path.Trigger
	for _, h := range j.hops[t.Frame.Depth:] {
		if e := h.Arc.Edge; e.Kind == ir.Callback && isOpaque(e.Runner) {
			j.doubt(e.Site, payment.Assumed, fmt.Sprintf(
				"%s is taken to run %s once; if it can run it again, declare %s as a retry, consumer or schedule",
				ir.Spell(e.Runner.Symbol), e.Func.Name(), e.Runner.Symbol))
		}
	}
	if root := t.Frame.Func; t.Kind == payment.Uncalled && t.Frame.Parent == nil && len(root.Escapes) > 0 {
		escape := root.Escapes[0]
		j.doubt(escape.Site, payment.Assumed, fmt.Sprintf(
			"%s is handed to %s, and nothing is seen to run it; if it can run again, declare %s as a retry, consumer or schedule",
			root.Name(), ir.Spell(escape.To), j.declarable()))
	}
}

// isOpaque reports whether neither the catalog nor any code says how a call runs the
// function that it is given.
func isOpaque(runner *ir.Edge) bool {
	if ir.Is[catalog.Callback](runner) {
		return false
	}
	return runner.Site.Func.Program.Lacks(runner.Symbol) || runner.Unseen && runner.Site.Op == digest.Invoke
}

// declarable returns the first function on the path that has a name.
func (j *verdict) declarable() string {
	for _, h := range j.hops {
		if fn := h.Frame.Func; !fn.Closure && !fn.Synthetic && !fn.Foreign() {
			return string(fn.Symbol)
		}
	}
	return "a function that holds its body"
}

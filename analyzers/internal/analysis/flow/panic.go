package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A parameter is one of a function's, in a context.
type parameter struct {
	node  *reach.Node
	index int
}

// panics reports whether a call passes a literal nil that is dereferenced on every way
// on to Stripe. If only some of the ways do so, all are followed, which errs towards a finding.
func (w *Walker) panics(arc *reach.Arc) bool {
	return w.passesNeeded(arc, func(arg ir.Instr) bool { return arg.IsZero() && arg.Class == digest.Pointer })
}

// passesNeeded reports whether a call passes one of some values for a parameter that must not be nil.
func (w *Walker) passesNeeded(arc *reach.Arc, is func(ir.Instr) bool) bool {
	if arc.To == nil || arc.Edge.Kind != ir.Direct {
		return false
	}
	for i := range arc.Edge.Func.Params() {
		if arg := arc.Edge.Passes(i); arg.Valid() && is(arg) && w.needs(parameter{arc.To, i}) {
			return true
		}
	}
	return false
}

// needs reports whether a field of a parameter is read or written before each call that leads to Stripe.
func (w *Walker) needs(p parameter) bool {
	if needed, known := w.needed[p]; known {
		return needed
	}
	w.needed[p] = false // for a recursion
	param := p.node.Frame.Func.Instr(digest.Ref(p.index))
	uses := dereferences(param)
	w.needed[p] = len(p.node.Arcs) > 0 && !slices.ContainsFunc(p.node.Arcs, func(arc *reach.Arc) bool {
		return !slices.ContainsFunc(uses, func(use ir.Instr) bool { return use.Dominates(arc.Edge.Site) }) &&
			!w.passesNeeded(arc, func(arg ir.Instr) bool { return arg == param })
	})
	return w.needed[p]
}

// dereferences returns the loads and stores of the fields of what v points to.
func dereferences(v ir.Instr) (uses []ir.Instr) {
	for _, user := range v.Users() {
		switch {
		case user.Op == digest.Field:
			uses = append(uses, dereferences(user)...)
		case v.Op == digest.Field && (user.Op == digest.Load || user.Op == digest.Store) && user.Arg(0) == v:
			uses = append(uses, user)
		}
	}
	return uses
}

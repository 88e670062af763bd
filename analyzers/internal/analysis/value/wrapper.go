package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A wrapper asks what it wraps by a path that grows with each layer: the next of the
// next of the next. Where wrappers are stacked in an order that the code does not
// show, each may wrap any other, and there is such a path for every order. All of
// them have the same answer, so the first step of such a path is dropped.

// A stack is the wrappers that a call may go to, and the part of one that holds the next.
type stack struct {
	wrappers uint64
	next     ir.Selector
}

// unwound returns q, a question to the target of e, without a step that leads from
// the wrappers that e may call back to the same wrappers.
func (t *Tracer) unwound(caller *Frame, e *ir.Edge, q question) question {
	ofWrapper := q.param == Captured || q.param == 0 && e.On != ""
	if !ofWrapper || q.path == nil || !e.Via.Valid() || e.Part != nil || !wraps(q.path.Selector) {
		return q
	}
	outer := t.wiring(caller, e)
	if len(outer.symbols) < 2 && outer.evidence == payment.Seen {
		return q
	}
	key := stack{outer.print, q.path.Selector}
	cyclic, known := t.stacks[key]
	if !known {
		inner := t.wiringAt(caller, e, t.Program.Path(q.path.Selector, nil))
		cyclic = inner.allows(e) && !slices.ContainsFunc(inner.makers, func(m maker) bool { return !slices.Contains(outer.makers, m) })
		t.stacks[key] = cyclic
	}
	if cyclic {
		q.path = q.path.Rest
	}
	return q
}

// wraps reports whether a part of a function or object can hold another to call.
func wraps(part ir.Selector) bool {
	return part.Class == digest.Function || part.Class == digest.Dynamic
}

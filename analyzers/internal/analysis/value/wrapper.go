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
		cyclic = inner.allows(e) && !slices.ContainsFunc(inner.makers, func(m maker) bool {
			return !slices.Contains(outer.makers, m)
		})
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

// MaxTangles is how many closures a question may pass through that are each one of
// several, and that hold an object rather than the next wrapper.
const MaxTangles = 2

// tangled returns what the whole program is asked in place of e's caller, if q has
// gone too far through objects that hold closures over one another. Such objects
// form a graph, as an ORM's queries do, and have a path for every walk through it.
func (t *Tracer) tangled(caller *Frame, e *ir.Edge, q question) (instead shared, ok bool) {
	if q.param != Captured || !e.Via.Valid() || e.Part != nil {
		return instead, false
	}
	tangles := 0
	for step := q.path; step != nil; step = step.Rest {
		if step.Kind == ir.ByCapture && step.Class == digest.Pointer {
			tangles++
		}
	}
	if tangles < MaxTangles || len(t.wiring(caller, e).symbols) < 2 {
		return instead, false
	}
	q.mode |= Widened
	return shared{kind: lostValue, want: q.want}, true
}

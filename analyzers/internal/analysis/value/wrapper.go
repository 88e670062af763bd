package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A wrapper asks what it wraps by a path that grows with each layer: the next of the
// next of the next. Where wrappers are stacked in an order that the code does not
// show, each may wrap any other, and there is such a path for every order. All of
// them have the same answer, so the first step of such a path is dropped.

// unwound returns q, a question to the target of e, without a step that leads from
// the wrappers that e may call back to the same wrappers.
func (t *Tracer) unwound(caller *Frame, e *ir.Edge, q question) question {
	ofWrapper := q.param == Captured || q.param == 0 && e.On != ""
	if !ofWrapper || q.path.Length() < 2 || !e.Via.Valid() || e.Part != nil || !wraps(e, q.path.Selector) {
		return q
	}
	mode := Mode(0)
	if e.On != "" {
		mode = Types
	}
	inner := t.Trace(caller, e.Via, t.Program.Path(q.path.Selector, nil), e.Site, mode)
	isTarget := func(o Origin) bool { return o.Instr.Symbol() == e.Symbol || e.On != "" && o.Instr.Symbol() == e.On }
	if !slices.ContainsFunc(inner, isTarget) {
		return q
	}
	outer := t.Trace(caller, e.Via, nil, e.Site, mode)
	for _, o := range inner {
		again := func(other Origin) bool { return other.Instr == o.Instr && other.Anchor() == o.Anchor() }
		if (o.Kind == Function || o.Kind == Concrete) && !slices.ContainsFunc(outer, again) {
			return q
		}
	}
	q.path = q.path.Rest
	return q
}

// wraps reports whether a part of e's target can hold the same sort of value as e calls.
func wraps(e *ir.Edge, part ir.Selector) bool {
	class := part.Class
	if part.Kind == ir.ByCapture && part.Owner == e.Symbol {
		class = e.Func.Instr(digest.Ref(e.Func.Params()) + part.Index).Class
	}
	return class == digest.Function || class == digest.Dynamic
}

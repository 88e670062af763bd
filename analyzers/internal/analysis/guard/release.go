package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

const releasedOnFailure = "is released after an error that may be a timeout, so a repeat wins it again"

// releasesOnFailure reports whether a claim is given up while its payment's outcome is
// open. A release behind a test that could not be decided may be for refusals only,
// unless it comes whichever way the test goes.
func releasesOnFailure(next []Continuation) bool {
	failures := slices.DeleteFunc(slices.Clone(next), func(c Continuation) bool { return c.Outcome != Failed })
	always := len(failures) > 0 && !slices.ContainsFunc(failures, func(c Continuation) bool { return !c.Released })
	return always || slices.ContainsFunc(failures, func(c Continuation) bool { return c.Released && !c.Guessed })
}

// WorthAbove returns what a claim is worth, given what a caller of the function that
// takes it does after the call:
//
//	if err := billing.Pay(id); err != nil {
//		store.Reopen(id)
//	}
func (s *Simulator) WorthAbove(e Event, caller *value.Frame, call ir.Instr) Worth {
	w := e.Worth
	if w.Grade < BriefClaim || e.Action.Call == nil {
		return w
	}
	extent := Extent{Stop: []ir.Instr{call}, Held: e.Action}
	if s.mayReleaseAfter(call, e.Action) && releasesOnFailure(s.Continuations(caller, call, extent)) {
		w.Grade, w.Flaw = Lease, releasedOnFailure
	}
	return w
}

// mayReleaseAfter reports whether a call's own function goes on to anything that may release a guard.
func (s *Simulator) mayReleaseAfter(call ir.Instr, held *Action) bool {
	releasing := s.releasing(held)
	return releasing != nil && call.Func.Any(func(in ir.Instr) bool {
		return in != call && releasing.Site(in) && (call.Precedes(in) || in.Has(digest.Deferred))
	})
}

// WorthBelow returns what a claim is worth, given what the goroutine that it is handed
// to does after the call. Steps lead from the function that takes it to the payment.
func (s *Simulator) WorthBelow(e Event, steps []Step) Worth {
	apart := false
	for _, step := range steps[1:] {
		edge := step.Frame.Edge
		if apart = apart || edge.Kind == ir.Handoff || edge.Site.Has(digest.Go); apart {
			e.Worth = s.WorthAbove(e, step.Frame, step.Call)
		}
	}
	return e.Worth
}

package link

import (
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func step(in program.Instr, format string, args ...any) finding.Step {
	return finding.Step{Position: in.Position(), Note: fmt.Sprintf(format, args...)}
}

// route returns the calls from a scope, or from the entry point if s is nil, to Stripe.
func (j *judge) route(s *scope) []finding.Step {
	var steps []finding.Step
	var from *flow.Frame
	if s != nil {
		steps, from = []finding.Step{step(s.opener, "%s", s.note)}, s.frame
	}
	for _, f := range j.frames(from)[1:] {
		switch e := f.Edge; {
		case e.Site.Func.Synthetic:
		case e.Kind == program.Handoff:
			steps = append(steps, step(e.Site, "sent over a channel to %s", funcName(e.Func)))
		case e.Kind == program.Callback:
			steps = append(steps, step(e.Site, "%s runs %s", runnerName(e.Runner), funcName(e.Func)))
		default:
			steps = append(steps, step(e.Site, "%s calls %s", funcName(e.Site.Func), funcName(e.Func)))
		}
	}
	return append(steps, step(j.call, "%s calls %s", funcName(j.call.Func), j.request.Name))
}

func runnerName(runner *program.Edge) string {
	if runner.Symbol == "" {
		return "a function value"
	}
	return libraryName(runner.Symbol)
}

// ingredientRoute returns the steps by which an ingredient gets to Stripe.
func (j *judge) ingredientRoute(o flow.Origin, kind payment.IngredientKind) []finding.Step {
	steps := []finding.Step{step(o.Instr, "%s %s", originName(o), behaviour(kind))}
	for _, s := range o.Trail.Steps() {
		switch {
		case s.Instr.Func.Synthetic && s.Kind != flow.Entered:
		case s.Kind == flow.Set:
			steps = append(steps, step(s.Instr, "set as the idempotency key"))
		case s.Kind == flow.Kept:
			steps = append(steps, step(s.Instr, "kept for later"))
		case s.Kind == flow.Returned && s.Edge.Kind != program.Capture:
			steps = append(steps, step(s.Instr, "comes back from %s", funcName(s.Edge.Func)))
		case s.Kind == flow.Entered && s.Param >= 0 && !s.Instr.Func.Synthetic:
			name := partName(s.Edge.Func.Instr(digest.Ref(s.Param)).Text(), s.Part)
			steps = append(steps, step(s.Instr, "passed to %s as %s", funcName(s.Edge.Func), name))
		}
	}
	return append(slices.Compact(steps), step(j.call, "%s sends it", j.request.Name))
}

func behaviour(kind payment.IngredientKind) string {
	switch kind {
	case payment.MessageID:
		return "changes when the message is published again"
	case payment.Clock:
		return "changes with the clock"
	case payment.Attempt:
		return "changes with each attempt"
	case payment.Delivery:
		return "changes with each delivery or request"
	case payment.Process:
		return "differs from one process to the next"
	case payment.MapOrder:
		return "differs from one run to the next"
	}
	return "makes a new value"
}

package judge

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// maxForks is how many calls on other ways to its write a flow lists.
const maxForks = 64

// describeRoute fills in the trigger, the steps from it to the call, and the scopes on the way.
func (j *verdict) describeRoute() {
	t := j.path.Trigger
	handler := string(flow.Unwrapped(t.Func).Symbol)
	j.out.Trigger = payment.Trigger{Site: t.At.Site(), Kind: t.Kind, Name: t.Name(), Address: t.Where(), Func: handler}
	j.out.Route = j.route(t.Frame, nil)
	for i, s := range j.path.Scopes {
		at, out := j.place(s), &j.out.Scopes[i]
		out.Site = payment.Site{Position: s.Opener.Position(), ID: s.Kind.String() + " " + at.Site().ID}
		out.Kind, out.Note, out.At = s.Kind, s.Note, at.Position()
		if s.Kind == payment.Request && t.Kind == payment.Route {
			out.Position, out.Note = t.At.Position(), "a client can send "+t.Name()+" again"
		}
		out.Route = j.route(s.Frame, []finding.Step{{Position: out.Position, Note: out.Note}})
	}
	if i := slices.IndexFunc(j.hops, func(h *flow.Hop) bool { return h.Arc.Mismatched }); i >= 0 {
		e := j.hops[i].Arc.Edge
		j.doubt(e.Site, payment.Unknown, "the program is too large to tell this call of "+e.Func.Name()+" from others")
	}
	for _, h := range j.hops[t.Frame.Depth:] {
		j.out.Notes = append(j.out.Notes, h.Notes...)
		j.noteCall(h.Arc)
	}

	j.out.Lookups = j.lookups()
	ways := j.path.Ways()
	j.out.Ways, j.out.Chains = ways.Count, ways.Print
	for _, site := range ways.Calls {
		onRoute := slices.ContainsFunc(j.hops, func(h *flow.Hop) bool { return h.Arc.Edge.Site == site })
		if !onRoute && len(j.out.Forks) < maxForks {
			j.out.Forks = append(j.out.Forks, site.Position())
		}
	}
}

// route adds the calls from a frame to Stripe to some steps.
func (j *verdict) route(from *value.Frame, steps []finding.Step) []finding.Step {
	hops := j.hops[from.Depth:]
	steps = slices.Grow(steps, len(hops))
	for _, h := range hops {
		e := h.Arc.Edge
		if e.Site.Func.Synthetic && e.Func != nil {
			continue
		}
		step, ok := j.steps[e]
		if !ok || e.Func == nil && isRaw(e) {
			step = e.Site.Step(j.spellCall(e))
			j.steps[e] = step
		}
		steps = append(steps, step)
	}
	return steps
}

func (j *verdict) spellCall(e *ir.Edge) string {
	switch {
	case e.Func == nil:
		return e.Site.Func.Name() + " calls " + j.request.Name
	case e.Kind == ir.Handoff:
		return "sent over a channel to " + e.Func.Name()
	case e.Kind == ir.Callback && e.Runner.Symbol == "":
		return "a function value runs " + e.Func.Name()
	case e.Kind == ir.Callback:
		return ir.Spell(e.Runner.Symbol) + " runs " + e.Func.Name()
	case e.Func.Chained:
		return e.Site.Func.Name() + " passes the request on"
	}
	return e.Site.Func.Name() + " calls " + e.Func.Name()
}

// noteCall says how a dynamic call was resolved.
func (j *verdict) noteCall(arc *reach.Arc) {
	e := arc.Edge
	if !e.Via.Valid() || e.Func == nil || (e.Site.Func.Synthetic || e.Func.Chained) && arc.Evidence == payment.Seen {
		return
	}
	note := "the wiring leads this call to " + e.Func.Name()
	switch arc.Evidence {
	case payment.Assumed:
		note = "this call is taken to reach " + e.Func.Name() + ", as its wiring is not visible"
	case payment.Unknown:
		note = "it could not be followed whether this call reaches " + e.Func.Name()
	}
	if j.out.Notes = append(j.out.Notes, e.Site.Step(note)); arc.Evidence != payment.Seen {
		j.doubt(e.Site, arc.Evidence, note)
	}
}

// place returns the line to change for a scope. It is the call in the scope's own
// function, unless that function is plumbing that runs what it was handed: then it
// is where that is handed in.
func (j *verdict) place(s flow.Scope) ir.Instr {
	var at ir.Instr
	for _, h := range j.hops[s.Frame.Depth:] {
		e, fn := h.Arc.Edge, h.Frame.Func
		if fn.Synthetic {
			continue
		}
		if s.Kind == payment.Consumer && !at.Valid() && e.Func != nil && e.Func.Chained {
			continue // a middleware verifies the webhook, and the handler behind it consumes
		}
		if !at.Valid() {
			at = e.Site
		}
		own := at.Func
		leaves := e.Symbol.Package() != own.Symbol.Package()
		if runsValue := e.Site.Op == digest.Apply || e.Kind == ir.Callback; runsValue && (fn == own || leaves) {
			if handed, ok := j.handedIn(h, s); ok && !handed.Func.Foreign() {
				return handed
			}
		}
		if own.Foreign() { // nothing in a dependency is the user's to change
			at = ir.Instr{}
		} else if e.Func == nil || e.On != "" || leaves {
			break
		}
	}
	return cmp.Or(at, j.path.Call)
}

// handedIn returns the call that passes a hop's target into a scope from outside.
func (j *verdict) handedIn(h *flow.Hop, s flow.Scope) (ir.Instr, bool) {
	e := h.Arc.Edge
	for _, o := range j.values.Trace(h.Frame, e.Via, nil, e.Site, 0) {
		madeInside := o.Frame.Depth >= s.Frame.Depth && !o.Frame.Detached() && o.Below == nil
		if o.Kind != value.Function || o.Instr.Symbol() != e.Symbol || madeInside {
			continue
		}
		for _, step := range o.Trail.Steps() {
			if step.Kind == value.Entered || step.Kind == value.Kept {
				return step.Instr, step.Kind == value.Entered && isPlain(step)
			}
		}
	}
	return ir.Instr{}, false
}

// isPlain reports whether a value enters a function as an ordinary argument.
func isPlain(step value.Step) bool {
	return step.Param >= 0 && (step.Param > 0 || !step.Edge.Func.Method)
}

// ingredientRoute returns the steps by which an ingredient gets to Stripe.
func (j *verdict) ingredientRoute(o value.Origin, kind payment.IngredientKind) []finding.Step {
	steps := []finding.Step{o.Instr.Step(o.Name() + " " + behaviour(kind))}
	for _, s := range o.Trail.Steps() {
		note := ""
		switch {
		case s.Instr.Func.Synthetic:
		case s.Kind == value.Set:
			note = "set as the idempotency key"
		case s.Kind == value.Enqueued:
			note = "every replica's schedule enqueues its own copy of the job"
		case s.Kind == value.Kept:
			note = "kept for later"
		case s.Kind == value.Persisted:
			note = "written to a row, and read back"
		case s.Kind == value.Returned && s.Edge.Kind != ir.Capture:
			note = "comes back from " + s.Edge.Func.Name()
		case s.Kind == value.Entered && s.Edge.Func.Chained:
			note = "passed on with the request"
		case s.Kind == value.Entered && s.Param >= 0:
			param := s.Edge.Func.Instr(digest.Ref(s.Param))
			note = "passed to " + s.Edge.Func.Name() + " as " + s.Part.Spell(param.Text())
		}
		if note != "" {
			steps = append(steps, s.Instr.Step(note))
		}
	}
	return append(slices.Compact(steps), j.path.Call.Step(j.request.Name+" sends it"))
}

func behaviour(kind payment.IngredientKind) string {
	return [...]string{
		payment.MessageID:    "changes when the message is published again",
		payment.Random:       "makes a new value",
		payment.Clock:        "changes with the clock",
		payment.Attempt:      "changes with each attempt",
		payment.Delivery:     "changes with each delivery or request",
		payment.Process:      "differs from one process to the next",
		payment.MapOrder:     "differs from one run to the next",
		payment.FreshRow:     "is that of a row which each run inserts anew",
		payment.MovingColumn: "is rewritten between two runs",
	}[kind]
}

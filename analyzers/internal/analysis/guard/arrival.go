package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Arrival is one way to reach an edge.
type Arrival struct {
	History History // within the edge's own function, with each guard appraised
	Entry   *Entry  // for its target
	Doubt   *Doubt
}

// Arrivals returns the least safe ways from the start of f to e. There are none
// if what is known on entry rules e out.
func (s *Simulator) Arrivals(f *value.Frame, entry *Entry, e *ir.Edge) []Arrival {
	states := withoutSkipped(s.run(f, runKey{entry: entry, lead: true}).before[e.Site.Ref])
	// With no room for its entry or its context, the call was run as any other might be.
	merged := !s.admit(f.Func, entry) || f.Detached()
	var arrivals []Arrival
	for _, st := range states {
		if findsNoRows(e.Runner, st.facts) {
			continue
		}
		a := Arrival{History: st.history, Doubt: st.doubt}
		if (st.blurred || merged) && a.Doubt == nil && s.takesGuard(f, e.Site, st, merged) {
			a.Doubt = &Doubt{e.Site, "too many ways through " + f.Func.Name() + " meet to tell whether its guard holds"}
		}
		switch {
		case e.Func == nil || e.Kind != ir.Direct:
		case !e.Site.Has(digest.Deferred):
			a.Entry = s.passed(st.facts.forgetCaptured(), e)
		case runsAt(e.Site) != nil:
			a.Entry = s.passed(st.facts, e)
		}
		if !slices.ContainsFunc(arrivals, func(old Arrival) bool { return old.covers(a) }) {
			arrivals = append(slices.DeleteFunc(arrivals, a.covers), a)
		}
	}
	for i := range arrivals {
		history := slices.Clone(arrivals[i].History)
		for j := range history {
			if history[j].Kind == Won {
				history[j].Worth = s.appraise(f, history[j], e.Site)
			}
		}
		arrivals[i].History = history
	}
	return arrivals
}

func (a Arrival) covers(other Arrival) bool {
	return a.Entry == other.Entry && (a.Doubt == nil || other.Doubt != nil) && a.History.covers(other.History, false)
}

// takesGuard reports whether a guard that st lacks is tried on every way to a call,
// so that a loser which st has lost sight of could matter. If calls were merged, some
// way is enough, since the caller may have ruled out the others.
func (s *Simulator) takesGuard(f *value.Frame, call ir.Instr, st state, merged bool) bool {
	return f.Func.Any(func(earlier ir.Instr) bool {
		comesFirst := earlier.Op.IsCall() && (earlier.Dominates(call) || merged && earlier.Precedes(call))
		return comesFirst && gatedBy(call, earlier) &&
			slices.ContainsFunc(s.Actions(f, earlier), func(tried Reached) bool {
				held := slices.ContainsFunc(st.history, func(e Event) bool { return e.Instr == tried.Instr })
				return tried.Effect == Acquire && !tried.incidental() && !held
			})
	})
}

// A Continuation is one way on from a call that leads to Stripe.
type Continuation struct {
	Outcome  Outcome
	Stop     ir.Instr  // where it was stopped, if it was
	Exit     ir.Branch // or how it left the loop, if it did
	Released bool
	Guessed  bool // it rests on a test of the error's kind that could not be decided
}

// An Extent says how far Continuations looks, besides the end of the function.
type Extent struct {
	Stop []ir.Instr
	Loop *ir.Loop // if set, Stop counts only once the loop has come round
	Held *Action  // the guard whose release is looked for; may be nil
}

// Continuations returns what may follow a call, for each outcome of the Stripe write behind it.
func (s *Simulator) Continuations(f *value.Frame, call ir.Instr, extent Extent) []Continuation {
	if extent.Held != nil && s.releasing(extent.Held) == nil {
		extent.Held = nil
	}
	if len(extent.Stop) > 1 {
		return s.runAfter(f, call, extent).continuations
	}
	key := sequel{call: call.Ref, loop: extent.Loop, held: extent.Held}
	if len(extent.Stop) == 1 {
		key.stop = extent.Stop[0]
	}
	return s.sequels.Get(s.values, f, key, func(f *value.Frame) []Continuation {
		return s.runAfter(f, call, extent).continuations
	})
}

// A sequel is a call, and an extent with at most one stop.
type sequel struct {
	call digest.Ref
	stop ir.Instr
	loop *ir.Loop
	held *Action
}

// guessed marks the continuations of all the calls of a function, where they stand in for those of one.
func guessed(all []Continuation) []Continuation {
	all = slices.Clone(all)
	for i := range all {
		all[i].Guessed = true
	}
	return all
}

// runAfter runs f from a call on, once for each outcome of the write behind it.
func (s *Simulator) runAfter(f *value.Frame, call ir.Instr, extent Extent) *runner {
	r := s.newRunner(f, mode{payments: true, held: extent.Held})
	r.extent = &extent

	states := slices.DeleteFunc(r.call(call, state{}), func(st state) bool { return st.outcome == NotCalled })
	if len(states) == 0 { // the write is out of sight, as in a goroutine
		states = r.pay(call, state{})
	}
	for _, st := range states {
		if st.panicking {
			r.unwind(call, st)
			continue
		}
		if err := call.Err(); st.outcome == Succeeded && err.Valid() {
			if st.facts.of(err).truth == nonzero {
				continue // it failed in some other way
			}
			st.facts = st.facts.set(err, fact{truth: zero})
		}
		inLoop := st.outcome == Succeeded && extent.Loop != nil
		if inLoop {
			st.facts = st.facts.noFailuresYet(call, extent.Loop)
		}
		r.execute(call.Block(), call.Ref+1, st)
		if inLoop {
			st.outcome = FailedLater
			r.execute(call.Block(), call.Ref+1, st)
		}
	}
	r.drain()
	return r
}

// Stops reports whether some continuation with an outcome comes to one of the extent's stops.
func Stops(continuations []Continuation, outcome Outcome) bool {
	return slices.ContainsFunc(continuations, func(c Continuation) bool {
		return c.Outcome == outcome && c.Stop.Valid()
	})
}

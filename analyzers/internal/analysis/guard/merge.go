package guard

import (
	"slices"
)

// MaxVariants is how many ways with the same history are kept apart by their
// facts. Further ones are merged, and keep only the facts that they share.
const MaxVariants = 16

// MaxStates is how many states may meet at one point. Further ones forget their
// facts and their history.
//
// A state that has forgotten something is blurred. If a guard that was tried is
// then missing from it, the guard is reported as unknown and not as failed.
const MaxStates = 128

// covers reports whether other needs no thought of its own, because st knows no more
// and is no safer.
func (st state) covers(other state, fewerReleases bool) bool {
	// After a failure it matters both whether some way releases a guard and whether all do.
	if st.outcome == Failed && !st.variantOf(other) {
		return false
	}
	return st.asCertain(other) && st.samePhase(other) &&
		st.facts.implied(other.facts) && st.history.covers(other.history, fewerReleases)
}

func (st state) asCertain(other state) bool {
	return (st.doubt == nil || other.doubt != nil) && (!st.blurred || other.blurred) &&
		(!st.skipped || other.skipped) && (!st.guessed || other.guessed)
}

func (st state) samePhase(other state) bool {
	return st.outcome == other.outcome && st.cameRound == other.cameRound && st.panicking == other.panicking
}

// variantOf reports whether two states differ only in their facts.
func (st state) variantOf(other state) bool {
	return st.samePhase(other) && st.skipped == other.skipped &&
		st.history.covers(other.history, true) && other.history.covers(st.history, true)
}

// merge adds st to the states at one point. It returns the state to go on with,
// which may know less than st, or false if those already there cover it.
func (r *runner) merge(states *[]state, st state) (state, bool) {
	r.values.Solver.Spend(len(*states))
	covered := func(old state) bool { return old.covers(st, r.mode.payments) }
	if slices.ContainsFunc(*states, covered) {
		return st, false
	}
	// A helper that is seen to answer either way about a failure leaves its caller nothing to guess.
	for i := 0; i < len(*states) && !st.afterFailure(); i++ { // it starts over
		if old := (*states)[i]; old.samePhase(st) && old.asCertain(st) && st.asCertain(old) {
			if either, ok := st.facts.either(old.facts); ok && old.variantOf(st) {
				st.facts, i = either, -1
			}
		}
	}
	var variants []state
	if len(*states) >= MaxVariants {
		variants = slices.DeleteFunc(slices.Clone(*states), func(old state) bool { return !old.variantOf(st) })
	}
	switch {
	case len(*states) >= MaxStates:
		st.facts, st.history, st.blurred = nil, nil, true
	case len(variants) >= MaxVariants:
		for _, old := range variants {
			st.facts = st.facts.common(old.facts)
		}
		st.blurred = true
	}
	if st.blurred && slices.ContainsFunc(*states, covered) {
		return st, false
	}
	*states = append(slices.DeleteFunc(*states, func(old state) bool { return st.covers(old, r.mode.payments) }), st)
	return st, true
}

package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// runsAt returns the returns of its function at which a deferred call runs. It
// returns none if the call is deferred on only some of the ways to one, since a state
// does not tell on which. Such a call is judged where it is written.
func runsAt(call ir.Instr) []ir.Instr {
	if !call.Has(digest.Deferred) {
		return nil
	}
	var unwinds []ir.Instr
	for unwind := range call.Func.Each(digest.Unwind) {
		if call.Dominates(unwind) {
			unwinds = append(unwinds, unwind)
		} else if call.Reaches(unwind) {
			return nil
		}
	}
	return unwinds
}

// runDeferred runs the deferred calls at a return, the latest first.
func (r *runner) runDeferred(unwind ir.Instr, states []state) []state {
	for _, deferred := range slices.Backward(r.defers) {
		if !deferred.Dominates(unwind) {
			continue
		}
		if r.goals != nil && r.paying.Site(deferred) && runsAt(deferred) != nil {
			r.reach(deferred, states)
		}
		states = r.fork(deferred, unwind, states)
	}
	return states
}

// spares reports whether a call is of a deferred closure that leaves one of its
// captured variables as it is, unless there is a panic:
//
//	defer func() { if recover() != nil { ok = false } }()
func spares(call ir.Instr, variable string) bool {
	if !call.Has(digest.Deferred) || len(call.Args) != 1 || call.Arg(0).Op != digest.Closure {
		return false
	}
	fn := call.Func.Program.Func(call.Arg(0).Symbol())
	if fn == nil || fn.Any(func(in ir.Instr) bool { return in.Op.IsCall() && runsClosure(in) }) {
		return false
	}
	mayWrite := func(user ir.Instr) bool { return user.Op != digest.Load && !afterPanic(user) }
	return fn.Any(func(free ir.Instr) bool {
		return free.Op == digest.Free && string(free.Symbol()) == variable && !free.Class.Shared() &&
			!slices.ContainsFunc(free.Users(), mayWrite)
	})
}

// afterPanic reports whether in runs only once recover has returned something.
func afterPanic(in ir.Instr) bool {
	for branch := range in.Func.Controls(in.Block()) {
		if tested, isNil, ok := branch.Emptiness(); ok && !isNil && tested.Op == digest.Recover {
			return true
		}
	}
	return false
}

package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// scheduleLoop reports whether a loop around t's call is driven by the clock and
// ends only when it is cancelled or breaks down.
func (w *walker) scheduleLoop(t trip, loop *program.Loop) (scope, bool) {
	if slices.ContainsFunc(loop.Exits(), func(exit program.Branch) bool { return !w.cancels(exit, loop) && !w.neverTaken(t, exit) }) {
		return scope{}, false
	}
	var driver program.Instr
	for in := range loop.All() {
		if in.Op == digest.Receive && !catalog.IsTime(in.Type()) && after(in, t.call) && (in.Has(digest.Chosen) || !in.Has(digest.Signal)) {
			return scope{}, false // what it receives drives it, and the clock only sets the pace
		}
		if loops := in.Loops(); !driver.Valid() && w.waits(in, maxWrapping) && loops[len(loops)-1] == loop && !w.backsOff(t, in, loop) {
			driver = in
		}
	}
	return scope{
		region: region{frame: t.frame, loop: loop},
		kind:   payment.Schedule,
		opener: driver,
		note:   funcName(t.frame.Func) + " runs on a timer, in every replica",
	}, driver.Valid()
}

// neverTaken reports whether a way out of a loop waits for t's call to return
// false, which it never does: an iterator whose body has no break.
func (w *walker) neverTaken(t trip, exit program.Branch) bool {
	return exit.Test == t.call && !exit.Holds && !slices.ContainsFunc(w.Targets(t.frame, t.call), func(e *program.Edge) bool {
		return e.Func == nil || slices.ContainsFunc(slices.Collect(e.Func.Each(digest.Return)), func(ret program.Instr) bool {
			return ret.Arg(0).Op != digest.Const || ret.Arg(0).IsZero()
		})
	})
}

// maxWrapping is how many helpers deep a sleep or a test for cancellation may lie.
const maxWrapping = 3

// inHelper reports whether in, or a helper that it calls, satisfies want.
func (w *walker) inHelper(in program.Instr, depth int, want func(program.Instr) bool) bool {
	return want(in) || depth > 0 && !in.Has(digest.Go) && slices.ContainsFunc(in.Edges(), func(e *program.Edge) bool {
		if e.Func == nil || e.Kind != program.Direct || w.Pays(e) {
			return false
		}
		for inner := range e.Func.All() {
			if (inner.Op == digest.Receive || inner.Op.IsCall()) && len(inner.Loops()) == 0 && w.inHelper(inner, depth-1, want) {
				return true
			}
		}
		return false
	})
}

func (w *walker) waits(in program.Instr, depth int) bool {
	return w.inHelper(in, depth, func(in program.Instr) bool {
		return in.Op == digest.Receive && catalog.IsTime(in.Type()) || program.Is[catalog.Wait](in.Library())
	})
}

// backsOff reports whether a wait comes only after an error. An error from a
// query does not count, because that is how an empty table answers a poll.
func (w *walker) backsOff(t trip, wait program.Instr, loop *program.Loop) bool {
	err := onError(wait.Block(), loop)
	return err.Valid() && !err.DependsOn(func(in program.Instr) bool {
		return in.Op.IsCall() && !slices.ContainsFunc(in.Edges(), w.Pays) &&
			slices.ContainsFunc(w.Sightings(t.frame, in), func(seen guard.Sighting) bool { return seen.Statement.Returns })
	})
}

// onError returns the error that a block of a loop runs only after, or none.
func onError(block program.Block, loop *program.Loop) program.Instr {
	for branch := range loop.Func.Controls(block) {
		if !loop.Has(branch.From) {
			break
		}
		if branch.Test.Is("==", "!=") && branch.Test.Arg(0).Class == digest.Error && branch.Test.Arg(1).IsZero() {
			if branch.Test.Is("!=") == branch.Holds {
				return branch.Test.Arg(0)
			}
		} else if branch.Holds && program.Is[catalog.Inspect](branch.Test.Library()) {
			break // one error in particular
		}
	}
	return program.Instr{}
}

// cancels reports whether a way out of a loop is cancellation or a failure, as
// opposed to the end of the work.
func (w *walker) cancels(exit program.Branch, loop *program.Loop) bool {
	test := exit.Test
	switch {
	case test.Op == digest.Const, test.Op == digest.Param, onError(exit.From, loop).Valid():
		return true
	case test.Op == digest.Select:
		return !exit.Holds || !catalog.IsTime(test.Arg(0).Type())
	case test.Op == digest.Result && test.Arg(0).Op == digest.Receive:
		return true
	case test.Op == digest.Compute:
		flagged := program.Is[catalog.Flag](test.Arg(0).Library())
		return flagged || test.Arg(0).Class == digest.Error && test.Arg(1).IsZero()
	case test.Op == digest.Load:
		root, _ := test.Source()
		return !loop.Contains(root) && root.Op != digest.Alloc
	case test.Op == digest.Phi:
		return !slices.ContainsFunc(test.Operands(), func(v program.Instr) bool { return v.Op != digest.Const && v.Op != digest.Phi }) &&
			slices.ContainsFunc(slices.Collect(loop.Func.Each(digest.Select)), loop.Contains)
	}
	if program.Is[catalog.Inspect](test.Library()) {
		return !ownError(test.Library())
	}
	return test.Op.IsCall() && w.inHelper(test, maxWrapping, func(in program.Instr) bool {
		return in.Op == digest.Receive || program.Is[catalog.Flag](in.Library()) || slices.ContainsFunc(in.Edges(), readsStopFlag)
	})
}

// readsStopFlag reports whether e's target is a getter of a boolean field.
func readsStopFlag(e *program.Edge) bool {
	if e.Func == nil || e.Func.Params() != 1 || e.Site.Class != digest.Bool {
		return false
	}
	reads := false
	for field := range e.Func.Each(digest.Field) {
		if slices.ContainsFunc(field.Users(), func(user program.Instr) bool { return user.Op == digest.Store }) {
			return false
		}
		reads = reads || field.Class == digest.Bool
	}
	return reads
}

// rearms reports whether a timer's callback sets the timer, or another for
// itself, again.
func rearms(callback *program.Edge) bool {
	timer := callback.Site.Type()
	for in := range callback.Func.All() {
		if in.Op == digest.Call && in.Symbol() == timer.Member("Reset") {
			return true
		}
	}
	return len(reentries(callback.Func)) > 0
}

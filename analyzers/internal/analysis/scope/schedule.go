package scope

import (
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// driver returns the wait for the clock that paces each pass of a loop, or none.
func (x *Finder) driver(f *value.Frame, call ir.Instr, loop *ir.Loop) ir.Instr {
	var driver ir.Instr
	for in := range loop.All() {
		carriesWork := in.Op == digest.Receive && !catalog.IsTime(in.Type()) &&
			(in.Has(digest.Chosen) || !in.Has(digest.Signal))
		if carriesWork && call.After(in) {
			return ir.Instr{} // what it receives drives it, and the clock only sets the pace
		}
		if driver.Valid() || !x.waits(in) {
			continue
		}
		if loops := in.Loops(); loops[len(loops)-1] == loop && !x.backsOff(f, in, loop) {
			driver = in
		}
	}
	return driver
}

// waits reports whether in waits for the clock, itself or through helpers that do not loop.
func (x *Finder) waits(in ir.Instr) bool {
	if in.Op == digest.Receive {
		return catalog.IsTime(in.Type())
	}
	return !in.Has(digest.Go) && slices.ContainsFunc(in.Edges(), func(e *ir.Edge) bool {
		if e.Func == nil || e.Kind != ir.Direct || x.guards.Pays(e) {
			return ir.Is[catalog.Wait](e)
		}
		waits, ok := x.waiting[e.Func]
		if !ok {
			x.values.Solver.Spend(len(e.Func.Instrs))
			x.waiting[e.Func] = false
			waits = e.Func.Any(func(inner ir.Instr) bool {
				return (inner.Op == digest.Receive || inner.Op.IsCall()) && x.waits(inner) && len(inner.Loops()) == 0
			})
			x.waiting[e.Func] = waits
		}
		return waits
	})
}

// backsOff reports whether a wait comes only after an error. An error from a
// query does not count, because that is how an empty table answers a poll.
func (x *Finder) backsOff(f *value.Frame, wait ir.Instr, loop *ir.Loop) bool {
	err := onError(wait.Block(), loop)
	return err.Valid() && !err.DependsOn(func(in ir.Instr) bool {
		return in.Op.IsCall() && !slices.ContainsFunc(in.Edges(), x.guards.Pays) &&
			slices.ContainsFunc(x.guards.Actions(f, in), func(seen guard.Reached) bool {
				return seen.Statement.Returns
			})
	})
}

// finishes reports whether a way out of a loop is the end of its work: of an input,
// a count or a time allowed. Any other only stops a service.
func (x *Finder) finishes(f *value.Frame, call ir.Instr, loop *ir.Loop, exit ir.Branch) bool {
	test := exit.Test
	if err, _ := exit.Failure(); err.Valid() || onError(exit.From, loop).Valid() {
		return endsInput(exit)
	}
	switch {
	case test.Op == digest.Select:
		return exit.Holds && catalog.IsTime(test.Arg(0).Type()) // a time-out
	case test.Op == digest.Result && test.Arg(0).Op == digest.Receive:
		return false // a ticker's channel is never closed, and a signal's only to stop
	case test == call:
		return exit.Holds || x.mayBreak(f, call)
	case ir.Is[catalog.Inspect](test.Library()):
		return endsInput(exit) || guard.OwnError(test.Library())
	}
	return endsInput(exit) || test.DependsThrough(func(in ir.Instr) bool {
		return x.advances(in, call, loop)
	}, func(in ir.Instr) bool {
		return in.Op != digest.Phi || in.Block() != loop.Head || in.Class == digest.Bool
	})
}

func endsInput(exit ir.Branch) bool {
	isEnd := func(in ir.Instr) bool { return in.Op == digest.Global && catalog.IsEndOfInput(in.Symbol()) }
	return exit.Test.DependsThrough(isEnd, func(in ir.Instr) bool { return in == exit.Test || in.Op == digest.Load })
}

// advances reports whether a value moves towards an end as the loop does its work.
func (x *Finder) advances(in, call ir.Instr, loop *ir.Loop) bool {
	switch source, _ := ir.Role[catalog.Source](in.Library()); {
	case !loop.Contains(in):
		return false
	case in.Op == digest.Next, source.Kind == payment.Clock:
		return true
	case in.Op == digest.Phi && in.Block() == loop.Head && in.Class != digest.Bool:
		// A count of failures moves on only some passes, and only stops a service.
		return !slices.ContainsFunc(in.Operands(), func(next ir.Instr) bool { return countsFailures(next, loop) })
	case !in.Op.IsCall() || ir.Is[catalog.Flag](in.Library()):
		return false
	}
	// The call that fetches the work, or does it, tells when there is no more.
	iterates := len(in.Args) == 1 && in.Library() != nil && call.DependsOn(func(read ir.Instr) bool {
		return read.Op.IsCall() && len(read.Args) > 0 && read.Arg(0).SameSource(in.Arg(0)) &&
			!catalog.IsContext(in.Arg(0).Type())
	})
	return in == call || iterates || call.Uses(in)
}

// countsFailures reports whether a variable's next value is stepped only after an error.
func countsFailures(next ir.Instr, loop *ir.Loop) bool {
	return next.DependsThrough(func(in ir.Instr) bool {
		return in.Is("+") && loop.Contains(in) && onError(in.Block(), loop).Valid()
	}, func(in ir.Instr) bool { return in.Op == digest.Phi && in.Block() != loop.Head })
}

// mayBreak reports whether a call may return false: whether the body of a range
// over an iterator, which the call is the yield of, has a break.
func (x *Finder) mayBreak(f *value.Frame, yield ir.Instr) bool {
	return slices.ContainsFunc(x.values.Targets(f, yield, nil).Edges, func(e *ir.Edge) bool {
		return e.Func == nil || e.Func.Any(func(ret ir.Instr) bool {
			return ret.Op == digest.Return && (ret.Arg(0).Op != digest.Const || ret.Arg(0).IsZero())
		})
	})
}

// interval says how often a function's timer fires, if a constant shows that.
func interval(fn *ir.Func) string {
	for call := range fn.Each(digest.Call) {
		if len(call.Args) != 1 || call.Library() == nil || !catalog.IsDuration(call.Arg(0).Type()) {
			continue
		}
		if n, ok := call.Arg(0).Int(); ok {
			return "every " + guard.SpellDuration(time.Duration(n))
		}
	}
	return "on a timer"
}

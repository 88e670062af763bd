package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func repeatsAfter(sequels []guard.Sequel, outcome guard.Outcome) bool {
	return slices.ContainsFunc(sequels, func(s guard.Sequel) bool { return s.Outcome == outcome && s.Stop.Valid() })
}

// retryLoop reports whether a loop runs t's call again when it, or what follows
// it, fails, and stops when they succeed.
func (w *walker) retryLoop(t trip, loop *program.Loop) (scope, bool) {
	retry := scope{
		region: region{frame: t.frame, loop: loop},
		kind:   payment.Retry,
		opener: loopStart(loop),
		note:   funcName(t.frame.Func) + " tries again in a loop until it succeeds",
	}
	if walksItems(t.call, loop) {
		return retry, keepsFailures(t.call, loop)
	}
	sequels := w.Sequels(t.frame, t.call, guard.Horizon{Loop: loop, Stop: []program.Instr{t.call}})
	if !repeatsAfter(sequels, guard.Failed) && !repeatsAfter(sequels, guard.Troubled) {
		return scope{}, false
	}
	if repeatsAfter(sequels, guard.Succeeded) {
		// It may want more of a success than a nil error, such as a status.
		byStatus := func(s guard.Sequel) bool {
			return s.Outcome == guard.Succeeded && s.Exit.Test.Valid() && uses(s.Exit.Test, t.call) &&
				!slices.Contains(sequels, guard.Sequel{Outcome: guard.Failed, Exit: s.Exit}) &&
				s.Exit.Test.Is("==", "!=") && s.Exit.Test.Arg(1).Class == digest.Text && !s.Exit.Test.Arg(1).IsZero()
		}
		if !slices.ContainsFunc(sequels, byStatus) {
			return scope{}, false
		}
	}
	return retry, true
}

// loopStart returns the loop's instruction that comes first in the source.
func loopStart(loop *program.Loop) program.Instr {
	var first program.Instr
	for in := range loop.All() {
		if in.Pos.Line != 0 && in.Op != digest.Phi && (!first.Valid() || in.Pos.Line < first.Pos.Line) {
			first = in
		}
	}
	if !first.Valid() {
		return loop.Func.Instr(loop.Func.Start(loop.Head))
	}
	return first
}

// maxCycle is how many calls a function may take to come back to itself.
const maxCycle = 4

// reentries returns the instructions of fn that call it again, by name or through
// closures. Interfaces are left out, because a decorator would seem to call itself.
func reentries(fn *program.Func) []program.Instr {
	var sites []program.Instr
	seen := map[*program.Func]bool{fn: true}
	reached := []*program.Func{fn}
	for range maxCycle {
		var callers []*program.Func
		for _, callee := range reached {
			for _, e := range callee.Callers {
				switch caller := e.Site.Func; {
				case e.On != "" || e.Kind == program.Handoff:
				case e.Site.Op == digest.Apply && len(e.Site.Edges()) > 1: // plumbing, which runs many
				case caller == fn:
					sites = append(sites, e.Site)
				case !seen[caller]:
					seen[caller] = true
					callers = append(callers, caller)
				}
			}
		}
		reached = callers
	}
	return sites
}

// recursion reports whether t's function calls itself when t's call fails, and
// only then.
func (w *walker) recursion(t trip) (scope, bool) {
	fn := t.frame.Func
	again := slices.DeleteFunc(reentries(fn), func(in program.Instr) bool { return in == t.call || !t.call.Reaches(in) || takesRest(in) })
	if len(again) == 0 {
		return scope{}, false
	}
	sequels := w.Sequels(t.frame, t.call, guard.Horizon{Stop: again})
	return scope{
		region:    region{frame: t.frame},
		kind:      payment.Retry,
		opener:    again[0],
		note:      funcName(fn) + " calls itself again after a failure",
		recursive: true,
	}, repeatsAfter(sequels, guard.Failed) && !repeatsAfter(sequels, guard.Succeeded)
}

// takesRest reports whether a recursive call moves on to the rest of a list.
func takesRest(call program.Instr) bool {
	return slices.ContainsFunc(call.Operands(), func(arg program.Instr) bool {
		return arg.Has(digest.Partial) && arg.Class == digest.Slice && !catalog.IsDuration(arg.Type())
	})
}

// inspects reports whether any code that a retry runs or is given looks into a
// Stripe error. It errs towards true.
func (j *judge) inspects(s scope) bool {
	seen := map[*program.Func]bool{}
	var looks func(program.Instr) bool
	within := func(fn *program.Func) bool {
		if fn == nil || seen[fn] {
			return false
		}
		seen[fn] = true
		for in := range fn.All() {
			if looks(in) {
				return true
			}
		}
		return false
	}
	looks = func(in program.Instr) bool {
		if catalog.IsStripeError(in.Type()) || in.Op == digest.Closure && within(j.Program.Func(in.Symbol())) {
			return true
		}
		given := slices.ContainsFunc(in.Operands(), func(arg program.Instr) bool { return arg.Class == digest.Error })
		return given && slices.ContainsFunc(in.Edges(), func(e *program.Edge) bool {
			return within(e.Func) || e.Unseen && in.Class == digest.Bool || program.Is[catalog.Inspect](e) && ownError(e)
		})
	}
	if s.runner != nil && within(s.runner.Site.Func) {
		return true
	}
	return slices.ContainsFunc(j.frames(s.frame), func(f *flow.Frame) bool { return within(f.Func) })
}

// ownError reports whether an inspection is for one of the user's own errors,
// into which a decline may have been turned.
func ownError(e *program.Edge) bool {
	target := e.Operand(catalog.Last).Unboxed()
	p := target.Func.Program
	return p.Owns(target.Type()) || target.Holder().Valid() && p.Owns(target.Holder().Symbol())
}

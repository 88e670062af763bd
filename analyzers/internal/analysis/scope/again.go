package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Code can run a call again with no loop: by calling itself, or with a second call.

// reentriesOf returns the instructions of fn that call it again, by name or through
// closures. Interfaces are left out, because a decorator would seem to call itself.
func (x *Finder) reentriesOf(fn *ir.Func) []ir.Instr {
	if sites, ok := x.reentries[fn]; ok {
		return sites
	}
	var sites []ir.Instr
	seen := map[*ir.Func]bool{fn: true}
	for todo := []*ir.Func{fn}; len(todo) > 0; todo = todo[1:] {
		x.values.Solver.Spend(len(todo[0].Callers))
		for _, e := range todo[0].Callers {
			switch caller := e.Site.Func; {
			case e.On != "" || e.Kind == ir.Handoff || e.Adapted() || e.Router.Valid() || e.Part != nil:
			case e.Site.Op == digest.Apply && len(e.Site.Edges()) > 1: // plumbing, which runs many
			case caller == fn:
				sites = append(sites, e.Site)
			case !seen[caller]:
				seen[caller] = true
				todo = append(todo, caller)
			}
		}
	}
	x.reentries[fn] = sites
	return sites
}

// recursion returns the scope that a function makes by calling itself after a call:
// a retry if it does so only when that fails, and a schedule if it first sleeps.
func (x *Finder) recursion(f *value.Frame, call ir.Instr) (Scope, bool) {
	fn := f.Func
	if !x.feedsPayment(call) {
		return Scope{}, false
	}
	again := slices.DeleteFunc(slices.Clone(x.reentriesOf(fn)), func(in ir.Instr) bool {
		return in == call || !call.Reaches(in) || takesRest(in)
	})
	if len(again) == 0 {
		return Scope{}, false
	}
	next := x.guards.Continuations(f, call, guard.Extent{Stop: again})
	s := Scope{
		Kind: payment.Retry, Opener: again[0], Note: fn.Name() + " calls itself again after a failure", Recursive: true,
	}
	if !guard.Stops(next, guard.Succeeded) {
		return s, guard.Stops(next, guard.Failed)
	}
	s.Kind, s.Note = payment.Schedule, fn.Name()+" sleeps and calls itself, in every replica"
	s.Label = interval(fn) + ", " + fn.Name()
	unchanged := !slices.ContainsFunc(again[0].Inputs(), func(arg ir.Instr) bool { return arg.Op != digest.Param })
	return s, again[0].Library() == nil && unchanged && fn.Any(func(in ir.Instr) bool {
		return in.Dominates(again[0]) && x.waits(in)
	})
}

// takesRest reports whether a recursive call moves on to the rest of a list.
func takesRest(call ir.Instr) bool {
	return slices.ContainsFunc(call.Operands(), func(arg ir.Instr) bool {
		return arg.Has(digest.Partial) && arg.Class == digest.Slice && !catalog.IsDuration(arg.Type())
	})
}

// secondCall returns the retry that a call is part of in code such as
//
//	if err := pay(card); err != nil {
//		err = pay(backup)
//	}
//
// It is around the second call or, if that goes to another provider, whose code
// may not be Stripe's, around the first.
func (x *Finder) secondCall(f *value.Frame, call ir.Instr) (Scope, bool) {
	if call.Class == digest.Void {
		return Scope{}, false
	}
	name := f.Func.Name()
	for other := range f.Func.Span(call.Ref+1, digest.Ref(len(f.Func.Instrs))) {
		if other.Op.IsCall() && otherProvider(call, other) && x.follows(f, call, other) {
			note := name + " turns to another provider after an error that may be a timeout"
			return Scope{
				Region: Region{From: call}, Kind: payment.Retry, Opener: other, Note: note, Provider: true,
			}, true
		}
	}
	// Only a call that runs on every way to this one can be its first attempt.
	for first := range call.Dominators() {
		if sameOperation(first, call) && !otherProvider(first, call) && x.follows(f, first, call) {
			note := name + " sends it a second time when the first fails"
			return Scope{
				Region: Region{From: first}, Kind: payment.Retry, Opener: first, Note: note, First: first,
			}, true
		}
	}
	return Scope{}, false
}

// follows reports whether second runs after first has failed, and only then.
func (x *Finder) follows(f *value.Frame, first, second ir.Instr) bool {
	if !first.Precedes(second) || second.Has(digest.Deferred) || !slices.ContainsFunc(first.Edges(), x.guards.Pays) {
		return false
	}
	tested := false
	for gate := range second.Gates() {
		tested = tested || gate.Test.Uses(first)
	}
	if !tested {
		return false
	}
	next := x.guards.Continuations(f, first, guard.Extent{Stop: []ir.Instr{second}})
	return guard.Stops(next, guard.Failed) && !guard.Stops(next, guard.Succeeded)
}

func sameOperation(a, b ir.Instr) bool {
	if a.Op == digest.Apply && b.Op == digest.Apply {
		return a.Arg(0).SameSource(b.Arg(0))
	}
	return a.Op.IsCall() && a.Op == b.Op && a.Symbol() == b.Symbol()
}

// otherProvider reports whether second is a declared payment that first is not, or
// the same method as first on another receiver that may be of another type.
func otherProvider(first, second ir.Instr) bool {
	if write, _ := ir.Role[catalog.Write](second.Library()); write.Declared {
		return first.Symbol() != second.Symbol()
	}
	isMethod := func(call ir.Instr) bool { return call.Op == digest.Invoke || call.Has(digest.OnReceiver) }
	if !isMethod(first) || !isMethod(second) || first.Symbol().Name() != second.Symbol().Name() ||
		len(first.Args) != len(second.Args) {
		return false
	}
	own := first.Func.Program.Owns(first.Symbol()) && first.Func.Program.Owns(second.Symbol())
	return own && !first.Arg(0).SameSource(second.Arg(0)) &&
		(first.Op == digest.Invoke || first.Symbol() != second.Symbol())
}

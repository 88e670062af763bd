package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// calledBack adds what the library that runs t's frame puts around it.
func (w *walker) calledBack(t trip, e *program.Edge) trip {
	role, _ := program.Role[catalog.Callback](e.Runner)
	caller := t.frame.Parent
	switch {
	case role.Detached:
		t = trip{frame: t.frame}
	case role.Scope == payment.Schedule && !role.Rearmed:
		t = t.only() // it outlives the code that registers it
	}
	if w.runsLocked(caller, e.Runner, role) {
		t.history = t.history.Then(guard.History{guard.Locking(e.Runner)}.In(caller)...)
	}
	if role.Scope == 0 || role.Rearmed && !rearms(e) ||
		role.Needs != "" && !w.configured(caller, e.Runner, role.Needs) || w.configured(caller, e.Runner, role.Unless) {
		return t
	}

	s := scope{region: region{frame: t.frame}, kind: role.Scope, opener: e.Site, runner: e.Runner, rearmed: role.Rearmed}
	who := libraryName(e.Runner.Symbol) + " runs " + funcName(e.Func)
	if role.Reruns {
		retry := s
		retry.kind, retry.note = payment.Retry, who+" again after a conflict"
		t = t.within(retry)
	}
	switch s.kind {
	case payment.Retry:
		s.note = who + " again when it fails"
	case payment.Consumer:
		s.note = who + " at least once for each message or job"
	case payment.Schedule:
		s.note = who + " on a schedule"
	case payment.Transaction:
		s.note, s.began = who+" in a transaction", e.Site
		t.history = t.history.Then(guard.History{guard.Opening(e.Site)}.In(caller)...)
	}
	return t.within(s)
}

// configured reports whether the named option reaches a library call.
func (w *walker) configured(f *flow.Frame, call *program.Edge, option string) bool {
	return option != "" && slices.ContainsFunc(call.Inputs(), func(input program.Instr) bool {
		return slices.ContainsFunc(w.Trace(f, input, nil, call.Site, flow.Deep), func(o flow.Origin) bool {
			role, _ := program.Role[catalog.Option](o.Instr.Library())
			return role.Name == option
		})
	})
}

// runsLocked reports whether a library holds a cluster-wide lock around its callback.
func (w *walker) runsLocked(f *flow.Frame, runner *program.Edge, role catalog.Callback) bool {
	acquire, _ := program.Role[catalog.Acquire](runner)
	switch {
	case role.Locked, acquire.Kind == payment.Lock:
		return true
	case role.Wrapped:
		decorator := runner.Operand(role.Func).Unboxed().Library()
		return w.madeWithLock(f, runner) || program.Is[catalog.Copy](decorator) && w.madeWithLock(f, decorator)
	}
	return w.configured(f, runner, role.LockedBy) && !w.configured(f, runner, role.UnlockedBy)
}

// madeWithLock reports whether a function that may lock went into a call's receiver.
func (w *walker) madeWithLock(f *flow.Frame, call *program.Edge) bool {
	return slices.ContainsFunc(w.Trace(f, call.Receiver(), nil, call.Site, flow.Deep), func(o flow.Origin) bool {
		return o.Kind == flow.Function && w.MayLock(w.Program.Func(o.Instr.Symbol()))
	})
}

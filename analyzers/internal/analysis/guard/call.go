package guard

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// call returns the states after a call.
func (r *runner) call(call ir.Instr, st state) []state {
	r.values.Solver.Spend(1 + len(st.facts))
	after := st
	after.facts = r.unsteered(call, st.facts.clobbered(call))
	if call.Has(digest.Go) || !slices.ContainsFunc(call.Edges(), func(e *ir.Edge) bool { return r.matters(e, st) }) {
		return r.succeeding(call, after)
	}
	targets := r.values.Targets(r.frame, call, r.mode.rerun.follows)
	if len(targets.Edges) == 0 {
		return r.succeeding(call, after)
	}
	after.blurred = after.blurred || targets.Evidence == payment.Unknown
	var states []state
	passedOver := false
	for _, e := range targets.Edges {
		switch {
		case e.Kind != ir.Direct:
		case e.Func == nil:
			states = append(states, r.library(e, targets.Edges, st, after)...)
		case e.Part != nil: // the rest of a chain, after which Next's own edge speaks
		case r.matters(e, st):
			states = append(states, r.descend(e, st, after)...)
		case !passedOver:
			states, passedOver = append(states, r.succeeding(call, after)...), true
		}
	}
	return states
}

// matters reports whether running e's target can tell anything.
func (r *runner) matters(e *ir.Edge, st state) bool {
	switch {
	case e.Func == nil:
		return true
	case r.goals != nil && !slices.ContainsFunc(r.goals, e.Site.Precedes):
		return false
	case r.mode.rerun != nil && r.enters(e):
		return true
	case r.mode.rerun != nil && r.touching.Edge(e):
		return false
	case r.mode.payments && r.paying.Edge(e), !r.mode.payments && r.acting.Edge(e):
		return true
	case r.awaitsRelease(st) && r.releasing(r.mode.held).Edge(e):
		return true
	case e.Kind != ir.Direct || e.Site.Class == digest.Void && !e.Site.Has(digest.Deferred):
		return false
	case e.Site.Class == digest.Bool && r.readsLeaderFlag(e.Func):
		return true
	}
	// A helper that makes or tests an error, or reads a guard's result, is run for its own result.
	informed := func(arg ir.Instr) bool {
		f := st.facts.of(arg)
		return f.verdict != undecided || f.truth != unknown && arg.Op != digest.Const && arg.Op != digest.Closure && !arg.Op.IsAddress()
	}
	makesError := e.Site.Class == digest.Error && e.Site.Op == digest.Call &&
		!slices.ContainsFunc(e.Arguments(), func(arg ir.Instr) bool { return catalog.IsContext(arg.Type()) })
	recovers := st.panicking && e.Func.Closure
	return makesError || recovers || slices.ContainsFunc(e.Site.Operands(), informed) ||
		r.steeringPassed(st.facts, e) != nil
}

// awaitsRelease reports whether a guard's release would tell anything: only one after the write does.
func (r *runner) awaitsRelease(st state) bool {
	if r.mode.held != nil && r.mode.held.gathers {
		return (r.mode.paid || st.outcome == Failed) && !st.guessed
	}
	return r.mode.held != nil && (r.mode.paid || st.outcome != NotCalled) && len(st.history) == 0
}

// clobbered forgets a call's earlier results, and what the call can write to.
func (fs facts) clobbered(call ir.Instr) facts {
	if len(fs) == 0 {
		return fs
	}
	for _, result := range call.Results() {
		fs = fs.set(result, fact{})
	}
	for _, arg := range (&ir.Edge{Site: call}).Inputs() {
		if arg = arg.Unboxed(); arg.Op.IsAddress() && fs.at(slotOf(arg)).verdict == undecided {
			fs = fs.put(call.Func.Program, slotOf(arg))
		}
	}
	if runsClosure(call) {
		fs = fs.without(func(b binding) bool { return b.root == captured && !spares(call, b.path.Name) })
	}
	return fs
}

func runsClosure(call ir.Instr) bool { return call.Takes(digest.Function) }

// succeeding takes what follows a successful payment to succeed too.
func (r *runner) succeeding(call ir.Instr, st state) []state {
	if err := call.Err(); st.outcome == Succeeded && err.Valid() && st.facts.of(err).truth == unknown {
		st.facts = st.facts.set(err, fact{truth: zero})
	}
	return []state{st}
}

// descend runs e's target from st, and applies each way out of it to after.
func (r *runner) descend(e *ir.Edge, st, after state) []state {
	var states []state
	m := r.mode
	if m.held != nil && (!r.releasing(m.held).Edge(e) || !r.awaitsRelease(st) && !r.Pays(e)) {
		m.held = nil // one run serves for every guard that it cannot release
	}
	m.paid = m.held != nil && r.awaitsRelease(st)
	below := r.run(r.frame.Enter(e), runKey{mode: m, entry: r.entry(st.facts, e)})
	if !st.guessed {
		r.gather(below.undoings...)
	}
	for _, exit := range below.exits {
		next := after
		for _, event := range exit.history.above(e) {
			next = r.record(next, event)
		}
		next.doubt = cmp.Or(next.doubt, exit.doubt)
		next.blurred, next.guessed = next.blurred || exit.blurred, next.guessed || exit.guessed
		next.panicking = next.panicking || exit.panicking
		if exit.outcome != NotCalled {
			next.outcome = exit.outcome
		}
		for _, b := range exit.facts {
			if to, ok := r.returnedTo(e, b); ok {
				next.facts = append(slices.Clip(next.facts.without(func(old binding) bool {
					return old.slot == to
				})), binding{to, b.fact})
			}
		}
		states = append(states, r.succeeding(e.Site, next)...)
	}
	if err := e.Site.Err(); after.outcome == Succeeded && err.Valid() {
		if fine := slices.DeleteFunc(slices.Clone(states), func(st state) bool {
			return st.facts.of(err).truth == nonzero
		}); len(fine) > 0 {
			return fine
		}
	}
	return states
}

// returnedTo returns the caller's slot for a fact that e's target leaves.
func (r *runner) returnedTo(e *ir.Edge, b binding) (slot, bool) {
	switch {
	case b.root == captured:
		return b.slot, true
	case b.root >= 0:
		if arg := e.Passes(int(b.root)); arg.Valid() && (arg.Unboxed().Op.IsAddress() || r.steers(b.slot)) {
			to := slotOf(arg)
			return slot{to.root, e.Func.Program.Join(to.path, b.path)}, true
		}
		return slot{}, false
	}
	all, i := e.Site.Results(), int(firstResult-b.root)
	if e.Kind == ir.Callback { // a library hands back its callback's last results
		for ret := range e.Func.Each(digest.Return) {
			if i += len(all) - len(ret.Args); i < 0 || i >= len(all) ||
				all[i].Class != ret.Arg(int(firstResult-b.root)).Class {
				return slot{}, false
			}
			break
		}
	}
	if i >= len(all) {
		return slot{}, false
	}
	return slot{all[i].Ref, b.path}, true
}

// record adds an event to a state's history.
func (r *runner) record(st state, e Event) state {
	if e.Unconfirmed && r.tells(r.frame.Func) {
		e.Unconfirmed = false
	}
	if e.crowded && !e.Unconfirmed && st.doubt == nil {
		st.doubt = &Doubt{e.Instr, "too many writes before this one may be claims to tell which holds"}
	}
	r.commits = r.commits || e.Kind == Committed
	if (e.Kind == Won || e.Kind == Began) && !slices.Contains(r.taken, e.family()) {
		r.taken = append(r.taken, e.family())
	}
	st.history = st.history.Then(e)
	return st
}

// setsFlag reports whether e's target is a closure that answers through a flag or
// an error of its maker, who is then taken to wait for it.
func setsFlag(e *ir.Edge) bool {
	return e.Func != nil && slices.ContainsFunc(slices.Collect(e.Func.Each(digest.Store)), func(store ir.Instr) bool {
		return store.Arg(0).Op == digest.Free &&
			(store.Arg(0).Class == digest.Bool || store.Arg(0).Class == digest.Error)
	})
}

// callbacks runs the functions that a library is given, if their outcome comes
// back to the caller.
func (r *runner) callbacks(e *ir.Edge, targets []*ir.Edge, st, after state) []state {
	role, _ := ir.Role[catalog.Callback](e)
	if role.Detached || role.Scope == payment.Consumer || role.Scope == payment.Schedule ||
		!e.Site.Has(digest.Fallible) && (r.mode.payments || role.Scope != 0 || !slices.ContainsFunc(targets,
			setsFlag)) {
		return nil
	}
	transacts := role.Scope == payment.Transaction && !r.mode.payments
	if transacts {
		opening := Opening(e.Site)
		opening.Action.handle = r.handle(r.frame, e, e.Receiver())
		after = r.record(after, opening)
	}
	var states []state
	for _, callback := range targets {
		if callback.Runner == e && r.matters(callback, st) {
			states = append(states, r.descend(callback, st, after)...)
		}
	}
	if !transacts {
		return states
	}
	var ended []state
	end := &Action{handle: handle{sources: []ir.Instr{e.Site}}}
	for _, st := range states {
		if err := e.Site.Err(); st.facts.of(err).truth != nonzero {
			done := st
			done.facts, done.history = st.facts.set(err, fact{
				truth: zero,
			}), st.history.Then(Event{Kind: Committed, Action: end})
			ended = append(ended, done)
		}
		st.facts, st.history = st.facts.set(e.Site.Err(), fact{
			truth: nonzero,
		}), st.history.Then(Event{Kind: RolledBack, Action: end})
		ended = append(ended, st)
	}
	return ended
}

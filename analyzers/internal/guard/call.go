package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// maxHelper is the size, in instructions, up to which a function that touches no
// guard is run for the sake of its result, as an error's constructor or test is.
const maxHelper = 150

// call returns the states after a call.
func (r *runner) call(call program.Instr, st state) []state {
	after := st
	after.facts = st.facts.disturbed(call)
	if call.Has(digest.Go) || !slices.ContainsFunc(call.Edges(), func(e *program.Edge) bool { return r.matters(e, st) }) {
		return r.optimistic(call, after)
	}
	var states []state
	targets := r.Targets(r.frame, call)
	if len(targets) == 0 {
		return r.optimistic(call, after)
	}
	for _, e := range targets {
		switch {
		case e.Kind != program.Direct:
		case e.Func == nil:
			states = append(states, r.library(e, targets, st, after)...)
		case r.matters(e, st):
			states = append(states, r.descend(e, st, after)...)
		default:
			states = append(states, r.optimistic(call, after)...)
		}
	}
	return states
}

func (r *runner) matters(e *program.Edge, st state) bool {
	switch {
	case e.Func == nil:
		return true
	case r.goals != nil && !slices.ContainsFunc(r.goals, e.Site.Precedes):
		return false
	case r.mode.payments && r.paying[e.Func]:
		return true
	case r.acting[e.Func] && (!r.mode.payments || r.mode.family != ""):
		return true
	case e.Kind != program.Direct || len(e.Func.Instrs) > maxHelper:
		return false
	case e.Site.Class == digest.Bool && r.readsLeaderFlag(e.Func):
		return true
	}
	informed := func(arg program.Instr) bool {
		f := st.facts.of(arg)
		return f.verdict != undecided || f.truth != unknown && arg.Op != digest.Const && !arg.Op.IsAddress()
	}
	return e.Site.Class == digest.Error && e.Site.Op == digest.Call || slices.ContainsFunc(e.Site.Operands(), informed)
}

// disturbed forgets a call's earlier results, and what the call can write to.
func (fs facts) disturbed(call program.Instr) facts {
	if len(fs) == 0 {
		return fs
	}
	for _, result := range call.Results() {
		fs = fs.set(result, fact{})
	}
	for _, arg := range (&program.Edge{Site: call}).Inputs() {
		if arg = arg.Unboxed(); arg.Op.IsAddress() && fs.at(slotOf(arg)).verdict == undecided {
			fs = fs.put(call.Func.Program, slotOf(arg))
		}
	}
	if runsClosure(call) {
		fs = fs.forgetCaptured()
	}
	return fs
}

func runsClosure(call program.Instr) bool {
	return slices.ContainsFunc(call.Operands(), func(arg program.Instr) bool { return arg.Class == digest.Function })
}

// errorOf returns the error that a call yields, or none.
func errorOf(call program.Instr) program.Instr {
	if all := call.Results(); len(all) > 0 && call.Has(digest.Fallible) {
		return all[len(all)-1]
	}
	return program.Instr{}
}

// optimistic takes what follows a successful payment to succeed too.
func (r *runner) optimistic(call program.Instr, st state) []state {
	if err := errorOf(call); st.outcome == Succeeded && err.Valid() && st.facts.of(err).truth == unknown {
		st.facts = st.facts.set(err, fact{truth: zero})
	}
	return []state{st}
}

// passed returns what e's target knows on entry.
func passed(fs facts, e *program.Edge) Entry {
	var known facts
	for i := range e.Func.Params() {
		arg, param := e.Passes(i), e.Func.Instr(digest.Ref(i))
		if !arg.Valid() || arg.Unboxed().Op.IsAddress() || arg.Op == digest.Closure || arg.Op == digest.Const && !decides(param) {
			continue
		}
		for _, part := range fs.parts(arg) {
			if part.verdict != undecided || part.truth != blank && (part.path == nil || part.path.Last().Class == digest.Bool) {
				known = append(known, binding{slot{param.Ref, part.path}, part.fact})
			}
		}
	}
	if runsClosure(e.Site) {
		known = append(known, fs.without(func(b binding) bool { return b.root != captured || b.path.Rest != nil || b.truth == blank })...)
	}
	var entry Entry
	copy(entry[:], known)
	return entry
}

// decides reports whether a constant for param may settle a branch. Other
// constants are not passed, so that callers can share one run.
func decides(param program.Instr) bool {
	return param.Class == digest.Bool || param.Class == digest.Error ||
		slices.ContainsFunc(param.Users(), func(user program.Instr) bool { return user.Is("==", "!=") })
}

// descend runs e's target from st, and applies each way out of it to after.
func (r *runner) descend(e *program.Edge, st, after state) []state {
	var states []state
	for _, exit := range r.run(r.frame.Enter(e), runKey{mode: r.mode, entry: passed(st.facts, e)}).exits {
		next := after
		for _, event := range exit.history.above(e) {
			next = r.record(next, event)
		}
		if exit.outcome != NotCalled {
			next.outcome = exit.outcome
		}
		for _, b := range exit.facts {
			if to, ok := returnedTo(e, b); ok {
				next.facts = append(slices.Clip(next.facts.without(func(old binding) bool { return old.slot == to })), binding{to, b.fact})
			}
		}
		states = append(states, r.optimistic(e.Site, next)...)
	}
	if err := errorOf(e.Site); after.outcome == Succeeded && err.Valid() {
		if fine := slices.DeleteFunc(slices.Clone(states), func(st state) bool { return st.facts.of(err).truth == nonzero }); len(fine) > 0 {
			return fine
		}
	}
	return states
}

// returnedTo returns the caller's slot for a fact that e's target leaves.
func returnedTo(e *program.Edge, b binding) (slot, bool) {
	switch {
	case b.root == captured:
		return b.slot, true
	case b.root >= 0:
		if arg := e.Passes(int(b.root)); arg.Valid() && arg.Unboxed().Op.IsAddress() {
			to := slotOf(arg)
			return slot{to.root, e.Func.Program.Join(to.path, b.path)}, true
		}
		return slot{}, false
	}
	all, i := e.Site.Results(), int(firstResult-b.root)
	if e.Kind == program.Callback { // a library hands back its callback's last results
		for ret := range e.Func.Each(digest.Return) {
			if i += len(all) - len(ret.Args); i < 0 || i >= len(all) || all[i].Class != ret.Arg(int(firstResult-b.root)).Class {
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
	if e.Untold && r.tells(r.frame.Func) {
		e.Untold = false
	}
	r.ends = r.ends || e.Kind == Committed || e.Kind == RolledBack
	st.history = st.history.Then(e)
	return st
}

// setsFlag reports whether e's target is a closure that answers through a flag or
// an error of its maker, who is then taken to wait for it.
func setsFlag(e *program.Edge) bool {
	return e.Func != nil && slices.ContainsFunc(slices.Collect(e.Func.Each(digest.Store)), func(store program.Instr) bool {
		return store.Arg(0).Op == digest.Free && (store.Arg(0).Class == digest.Bool || store.Arg(0).Class == digest.Error)
	})
}

// callbacks runs the functions that a library is given, if their outcome comes
// back to the caller.
func (r *runner) callbacks(e *program.Edge, targets []*program.Edge, st, after state) []state {
	role, _ := program.Role[catalog.Callback](e)
	if role.Detached || role.Scope == payment.Consumer || role.Scope == payment.Schedule ||
		!e.Site.Has(digest.Fallible) && (r.mode.payments || role.Scope != 0 || !slices.ContainsFunc(targets, setsFlag)) {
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
	end := &Action{handle: handle{sources: []program.Instr{e.Site}}}
	for _, st := range states {
		if err := errorOf(e.Site); st.facts.of(err).truth != nonzero {
			done := st
			done.facts, done.history = st.facts.set(err, fact{truth: zero}), st.history.Then(Event{Kind: Committed, Action: end})
			ended = append(ended, done)
		}
		st.facts, st.history = st.facts.set(errorOf(e.Site), fact{truth: nonzero}), st.history.Then(Event{Kind: RolledBack, Action: end})
		ended = append(ended, st)
	}
	return ended
}

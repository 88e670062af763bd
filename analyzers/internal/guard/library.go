package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Opening returns the event with which a transaction begins at an instruction.
func Opening(at program.Instr) Event {
	return Event{Kind: Began, Location: flow.Location{Instr: at}, Action: &Action{Effect: Begin, Call: at.Library()}}
}

// Locking returns the event with which a library locks around its callback.
func Locking(runner *program.Edge) Event {
	return Event{Kind: Won, Location: flow.Location{Instr: runner.Site}, Action: &Action{Effect: Acquire, Call: runner, Kind: payment.Lock}}
}

// library returns the states after a call with no visible body. st is the state
// before it, and after is st less what the call may have changed.
func (r *runner) library(e *program.Edge, targets []*program.Edge, st, after state) []state {
	if program.Is[catalog.Exit](e) {
		return nil
	}
	if r.mode.payments && IsWrite(e) {
		return r.pay(e.Site, after)
	}
	if findsNoRows(e, st.facts) && runsClosure(e.Site) {
		st.facts = answered(e, st.facts, st.facts)
		return []state{st}
	}
	if states := r.callbacks(e, targets, st, after); len(states) > 0 {
		return states
	}
	if (!r.mode.payments || r.mode.family != "") && acts(e) {
		if r.actions[e] == nil {
			r.actions[e] = r.Action(r.frame, e)
		}
		if states := r.act(r.actions[e], after); len(states) > 0 {
			return states
		}
	}
	after.facts = answered(e, st.facts, after.facts)
	return r.optimistic(e.Site, after)
}

func (r *runner) pay(call program.Instr, st state) []state {
	paid, unpaid := st, st
	paid.outcome, paid.facts = Succeeded, st.facts.told(call, fact{verdict: won}, catalog.Count, nil)
	unpaid.outcome, unpaid.facts = Failed, st.facts.told(call, fact{verdict: failed}, catalog.Count, nil)
	return []state{paid, unpaid}
}

// told gives a call's results, and the destinations of its scan, the facts that
// show a verdict.
func (fs facts) told(call program.Instr, of fact, answer catalog.Answer, into []program.Instr) facts {
	fallible := call.Has(digest.Fallible)
	for _, result := range call.Results() {
		f := of.read(answer, result.Class)
		if !fallible && (len(into) > 0 || answer == catalog.Refusal) { // the result is a handle that holds the error
			f = of.read(catalog.Later, result.Class)
			if of.read(answer, digest.Error).truth == nonzero {
				f.verdict = failed
			}
		}
		fs = fs.set(result, f)
	}
	for _, dest := range into {
		dest = dest.Unboxed()
		fs = fs.put(call.Func.Program, slotOf(dest), binding{fact: of.read(answer, dest.Class)})
	}
	return fs
}

// act returns the states after an action, or none if it changes nothing.
func (r *runner) act(a *Action, st state) []state {
	call := a.Call.Site
	event := Event{Location: flow.Location{Instr: call}, Action: a}
	turnsOut := func(v verdict, answer catalog.Answer, st state) state {
		st.facts = st.facts.told(call, fact{verdict: v, flag: a.Statement.Flag}, answer, a.into)
		return st
	}
	if r.mode.payments {
		if a.family != r.mode.family || a.Effect != Release && a.Effect != Save && a.Statement.Kind != sqltext.UpdateOnce {
			return nil
		}
		event.Kind = Released
		return r.optimistic(call, r.record(st, event))
	}
	switch a.Effect {
	case Acquire:
		answer, loses := contest(a)
		if loses == undecided && len(call.Results()) == 0 && !r.Program.Catalog.IsDeclared(a.Call.Symbol) && a.Call.Unseen {
			return nil // its name says lock, but no result gates anything
		}
		event.Untold = answer == catalog.Violation || a.Statement.Kind == sqltext.Insert
		states := []state{turnsOut(won, answer, r.record(st, event))}
		if loses == lost {
			states = append(states, turnsOut(lost, answer, st))
		}
		if loses != undecided {
			states = append(states, turnsOut(failed, answer, st))
		}
		return states
	case Save:
		if event.Action = a.lease(st.history); event.Action != nil {
			return []state{turnsOut(won, a.answer, r.record(st, event))}
		}
	case Release:
		event.Kind = Released
		return []state{r.record(st, event)}
	case Begin:
		event.Kind = Began
		if !call.Has(digest.Fallible) {
			return []state{r.record(st, event)}
		}
		return []state{turnsOut(won, catalog.Count, r.record(st, event)), turnsOut(failed, catalog.Count, st)}
	case Commit, Rollback:
		event.Kind = RolledBack
		undone := r.record(st, event)
		if a.Effect == Rollback {
			return []state{undone}
		}
		event.Kind = Committed
		if err := errorOf(call); !err.Valid() || len(err.Users()) == 0 {
			return []state{r.record(st, event)}
		}
		return []state{turnsOut(won, catalog.Refusal, r.record(st, event)), turnsOut(failed, catalog.Refusal, undone)}
	}
	return nil
}

// contest returns how an acquisition answers, and the best that a competitor
// can get: lost if it gets no error, failed if it does, undecided if it waits.
func contest(a *Action) (catalog.Answer, verdict) {
	all := a.Call.Site.Results()
	switch kind := a.Statement.Kind; {
	case kind == sqltext.Insert, kind == sqltext.WaitLock:
		return a.answer, failed
	case kind == sqltext.LockRows:
		// A competitor waits, or skips the rows and so works on others.
		return a.answer, undecided
	case a.Call.Site.Class == digest.Void && kind == sqltext.Other:
		return a.answer, undecided
	case a.answer != catalog.Count:
		return a.answer, lost
	}
	// A method that is known only by its name answers with a flag or a list if it
	// has one, and otherwise with its error.
	if !a.Call.Site.Has(digest.Fallible) || slices.ContainsFunc(all, func(result program.Instr) bool {
		return result.Class == digest.Bool || result.Class == digest.Slice || result.Class == digest.Chan ||
			result.Class == digest.Number && result.Type() == ""
	}) {
		return catalog.Count, lost
	}
	return catalog.Refusal, failed
}

// answered adds what a library call's results must be, given its arguments.
func answered(e *program.Edge, before, after facts) facts {
	call := e.Site
	if role, ok := program.Role[catalog.Read](e); ok {
		if from := e.Operand(max(role.From, catalog.Receiver)); from.Valid() {
			if f := carried(before, from); f.verdict != undecided {
				return after.told(call, f, role.Answer, e.From(role.Into))
			}
		}
		return after
	}
	if role, ok := program.Role[catalog.Inspect](e); ok {
		return inspected(e, before.of(e.Operand(role.Error)), before, after)
	}
	if call.Class != digest.Error {
		return after
	}
	var errs []fact
	named := false
	for _, arg := range e.Arguments() {
		if f := before.of(arg); f.verdict != undecided { // a scanner that the catalog lacks
			return after.set(call, f.read(catalog.OneRow, digest.Error))
		} else if arg.Class == digest.Error || arg.Class == digest.Slice && len(e.Site.Args) == 1 {
			errs = append(errs, f)
		}
		named = named || arg.Op == digest.Const && arg.Class == digest.Text
	}
	is := func(t truth) func(fact) bool { return func(f fact) bool { return f.truth == t } }
	switch {
	case program.Is[catalog.Fail](e), slices.ContainsFunc(errs, is(nonzero)):
		return after.set(call, fact{truth: nonzero})
	case len(errs) > 0 && !slices.ContainsFunc(errs, is(unknown)):
		return after.set(call, fact{truth: zero})
	case len(errs) == 0 && named && constructs(e):
		return after.set(call, fact{truth: nonzero})
	}
	return after
}

// findsNoRows reports whether e, which may be nil, goes through the rows of a guard
// that was not won.
func findsNoRows(e *program.Edge, fs facts) bool {
	role, _ := program.Role[catalog.Read](e)
	return role.Answer == catalog.Rows && carried(fs, e.Operand(max(role.From, catalog.Receiver))).verdict > won
}

// carried returns the verdict that v, or the struct that it is embedded in, carries.
func carried(fs facts, v program.Instr) fact {
	f := fs.at(slotOf(v))
	return fact{verdict: f.verdict, flag: f.flag}
}

// constructs guesses that a function which makes an error from a message, and
// whose result is only returned, never returns nil.
func constructs(e *program.Edge) bool {
	return !e.Receiver().Valid() && !program.Is[catalog.External](e) &&
		!slices.ContainsFunc(e.Arguments(), func(arg program.Instr) bool { return catalog.IsContext(arg.Type()) }) &&
		!slices.ContainsFunc(e.Site.Users(), func(user program.Instr) bool { return user.Op == digest.Compute })
}

func inspected(e *program.Edge, err fact, before, after facts) facts {
	all := e.Site.Results()
	if len(all) == 0 {
		return after
	}
	answer := all[len(all)-1]
	if err.truth == zero {
		return after.set(answer, boolean(false))
	}
	if target := e.Operand(catalog.Last); err.text != "" && target.Class == digest.Error && len(e.Arguments()) > 1 {
		if sentinel := before.of(target).text; sentinel != "" {
			return after.set(answer, boolean(sentinel == err.text))
		}
	}
	return after
}

// tells reports whether fn, or a function that it hands an error to, tells a
// unique violation from other errors.
func (s *Simulator) tells(fn *program.Func) bool {
	told, ok := s.telling[fn]
	if ok {
		return told
	}
	s.telling[fn] = false
	c := s.Program.Catalog
	for in := range fn.All() {
		_, bySymbol := catalog.Find[catalog.Duplicate](c, in.Symbol())
		_, byType := catalog.Find[catalog.Duplicate](c, in.Type())
		told = bySymbol || byType || in.Op == digest.Const && c.DuplicateCode(in.Text())
		if !told && in.Op.IsCall() && slices.ContainsFunc(in.Operands(), func(arg program.Instr) bool { return arg.Class == digest.Error }) {
			told = slices.ContainsFunc(in.Edges(), func(e *program.Edge) bool { return e.Func != nil && s.tells(e.Func) })
		}
		if told {
			s.telling[fn] = true
			break
		}
	}
	return told
}

package guard

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Opening returns the event with which a transaction begins at an instruction.
func Opening(at ir.Instr) Event {
	return Event{Kind: Began, Location: value.Location{Instr: at}, Action: &Action{Effect: Begin, Call: at.Library()}}
}

// Locking returns the event with which a library locks around its callback.
func Locking(runner *ir.Edge) Event {
	return Event{Kind: Won, Location: value.Location{Instr: runner.Site},
		Action: &Action{Effect: Acquire, Call: runner, Kind: payment.Lock}, Worth: Worth{Grade: Lock}}
}

// library returns the states after a call with no visible body. st is the state
// before it, and after is st less what the call may have changed.
func (r *runner) library(e *ir.Edge, targets []*ir.Edge, st, after state) []state {
	if ir.Is[catalog.Exit](e) {
		return nil
	}
	if r.mode.payments && r.sendsToStripe(e) {
		return r.pay(e.Site, after)
	}
	if findsNoRows(e, st.facts) && runsClosure(e.Site) {
		st.facts = answered(e, st.facts, st.facts)
		return []state{st}
	}
	if states := r.callbacks(e, targets, st, after); len(states) > 0 {
		return states
	}
	if ir.Is[catalog.Abort](e) || ir.Is[catalog.Next](e) {
		marker := r.program.Path(ir.Selector{Name: string(ir.StoppedMarker)}, nil)
		after.facts = after.facts.put(r.program, slot{captured, marker}, binding{fact: boolean(true)})
		return []state{after}
	}
	plain := after
	plain.facts = answered(e, st.facts, after.facts)
	if r.mode.rerun != nil {
		return []state{r.mode.rerun.after(e, st.facts, plain)}
	}
	if r.mode.payments && !r.awaitsRelease(st) || !r.acting.Edge(e) {
		return r.succeeding(e.Site, plain)
	}
	var states []state
	for _, a := range r.actions(r.frame, e) {
		acted := r.act(a, after)
		if len(acted) == 0 {
			acted = r.succeeding(e.Site, plain)
			if len(e.Site.Results()) > 0 {
				acted[0].doubt = cmp.Or(plain.doubt, a.doubt)
			}
		}
		states = append(states, acted...)
	}
	return states
}

func (r *runner) pay(call ir.Instr, st state) []state {
	paid, unpaid := st, st
	paid.outcome, paid.facts = Succeeded, st.facts.told(call, fact{verdict: won}, catalog.Count, nil)
	unpaid.outcome, unpaid.facts = Failed, st.facts.told(call, fact{verdict: failed}, catalog.Count, nil)
	if err := call.Err(); err.Valid() {
		unpaid.facts = unpaid.facts.set(err, fact{truth: nonzero, text: indefinite})
	}
	return responses(call, paid, unpaid)
}

// told gives a call's results, and the destinations of its scan, the facts that
// show a verdict.
func (fs facts) told(call ir.Instr, of fact, answer catalog.Answer, into []ir.Instr) facts {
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
	for i, dest := range into {
		if dest = dest.Unboxed(); of.flag.set && len(into) > 1 && i != int(of.flag.at) {
			continue // winner and loser both get the other columns
		}
		fs = fs.put(call.Func.Program, slotOf(dest), binding{fact: of.read(answer, dest.Class)})
	}
	return fs
}

// act returns the states after an action, or none if it changes nothing.
func (r *runner) act(a *Action, st state) []state {
	call := a.Call.Site
	event := Event{Location: value.Location{Instr: call}, Action: a}
	turnsOut := func(v verdict, answer catalog.Answer, st state) state {
		st.facts = st.facts.told(call, fact{verdict: v, flag: flagOf(a.Statement)}, answer, a.into).matched(a, v)
		if results := call.Results(); a.Call.Inverted && v != failed && len(results) > 0 &&
			results[0].Class == digest.Bool {
			st.facts = st.facts.set(results[0], boolean(v == lost))
		}
		return st
	}
	if r.mode.payments {
		undoes := a.Effect == Release || a.Effect == Save || a.updates() || a.Statement.Kind == sqltext.Upsert ||
			a.Statement.Kind == sqltext.Delete
		if undoes && r.mode.held.gathers && a.family == r.mode.held.family {
			r.gather(a)
		}
		if !undoes || r.mode.held.gathers || !a.releases(r.mode.held) {
			return nil
		}
		event.Kind, event.Action = Released, r.mode.held // it does not matter what releases it
		return r.succeeding(call, r.record(st, event))
	}
	switch a.Effect {
	case Acquire:
		if a.answer == catalog.Absence {
			// The winner finds nothing, which reads as a failure. A real one is left out, as
			// nothing would tell the two apart. This errs towards silence.
			winner, loser := r.record(st, event), st
			winner.facts = winner.facts.told(call, fact{verdict: failed}, catalog.Refusal, nil)
			loser.facts = loser.facts.told(call, fact{verdict: won, flag: flag{set: true}}, catalog.Refusal, nil)
			return []state{winner, loser}
		}
		answer, loses := contest(a)
		if loses == undecided && len(call.Results()) == 0 && !r.program.Catalog.IsDeclared(a.Call.Symbol) &&
			a.Call.Unseen {
			return nil // its name says lock, but no result gates anything
		}
		event.Unconfirmed = (answer == catalog.Violation || a.Statement.Kind == sqltext.Insert) && len(a.Indexes) == 0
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
		if err := call.Err(); !err.Valid() || len(err.Users()) == 0 {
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
	if !a.Call.Site.Has(digest.Fallible) || slices.ContainsFunc(all, func(result ir.Instr) bool {
		return result.Class == digest.Bool || result.Class == digest.Slice || result.Class == digest.Chan ||
			result.Class == digest.Number && result.Type() == ""
	}) {
		return catalog.Count, lost
	}
	return catalog.Refusal, failed
}

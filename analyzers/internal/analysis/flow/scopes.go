package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func (p Path) inside(kind payment.ScopeKind) bool {
	return slices.ContainsFunc(p.Scopes, func(s Scope) bool { return s.Kind == kind })
}

func (p Path) without(drop func(Scope) bool) Path {
	p.Scopes = slices.DeleteFunc(slices.Clone(p.Scopes), drop)
	return p
}

// within adds a scope of the function that p has come to.
func (p Path) within(s scope.Scope) Path {
	switch {
	case s.Kind == payment.Request && p.inside(payment.Consumer):
		p.Trigger = p.Trigger.served(p) // a webhook's handler, behind the middleware that verifies it
		return p
	case s.Kind == payment.Request && p.inside(payment.Request):
		p.Trigger = p.Trigger.served(p)
		return p
	case s.Kind == payment.Transaction && s.Runner == nil:
		if slices.ContainsFunc(p.History, func(e guard.Event) bool { return e.Kind == guard.Began }) {
			return p
		}
		p.History = p.History.Then(guard.History{guard.Opening(s.Began)}.In(p.Frame)...)
	case scope.TraitsOf(s.Kind).Single && p.inside(s.Kind):
		return p
	case s.Pulled:
		// What polls a broker, or connects to it again, meets another message each time.
		p = p.without(func(old Scope) bool { return old.Kind != payment.Transaction })
	case s.Kind == payment.Consumer:
		p = p.without(func(old Scope) bool { return old.Kind == payment.Request }) // a webhook is no client's request
	case s.Recursive:
		p = p.without(func(old Scope) bool { return old.Rearmed || old.Recursive && old.Frame.Func == p.Frame.Func })
	case slices.ContainsFunc(p.Scopes, func(old Scope) bool { return old.Kind == s.Kind && old.Opener == s.Opener }):
		return p // a cycle of calls has come back to it
	}
	p.Trigger = p.Trigger.opened(p, s)
	p.Scopes = append(slices.Clip(p.Scopes), Scope{s, p.Frame})
	return p
}

// restarted returns p as if its function had been called from nowhere.
func (p Path) restarted() Path {
	return Path{
		Trigger: functionTrigger(p), Frame: p.Frame, Call: p.Call, Node: p.Node, last: p.last, junction: p.junction,
	}
}

// only keeps the scopes of some kinds, and the guards that outlast a transaction.
func (p Path) only(kinds ...payment.ScopeKind) Path {
	p = p.without(func(s Scope) bool { return !slices.Contains(kinds, s.Kind) })
	p.History = slices.DeleteFunc(slices.Clone(p.History), func(e guard.Event) bool {
		return e.Kind != guard.Won || e.Action.NeedsTx()
	})
	for i := range p.History {
		p.History[i].Tx = ir.Instr{}
	}
	if p.Finishes, p.Batch = nil, (Region{}); len(p.Scopes) == 0 {
		p.Trigger, p.Checks, p.Limits, p.reads, p.Writes = functionTrigger(p), nil, nil, nil, nil
	}
	return p
}

// handedOff keeps what goes with a value over a channel: its trigger and its
// guards, but not the sender's retries and transactions.
// A signal carries no message, and can only pass on a tick.
func (p Path) handedOff(receive ir.Instr) Path {
	if receive.Has(digest.Signal) {
		return p.only(payment.Schedule)
	}
	return p.only(payment.Consumer, payment.Schedule, payment.Request)
}

// draining turns the schedule around a batch of the process's own items into a
// retry, if it keeps what fails, and otherwise into nothing.
func (p Path) draining(drain scope.Drain) Path {
	p.Scopes = slices.Clone(p.Scopes)
	for i, s := range slices.Backward(p.Scopes) {
		if s.Kind != payment.Schedule {
			continue
		}
		if drain == scope.Requeues {
			p.Scopes[i].Kind = payment.Retry
			p.Scopes[i].Note = s.Frame.Func.Name() + " keeps what failed, and sends it again on the next tick"
		} else {
			p.Scopes = slices.Delete(p.Scopes, i, i+1)
		}
		break
	}
	return p
}

// withTransactions makes the transaction scope the outermost one that is open in
// p's history. Those within it roll back with it.
func (p Path) withTransactions() Path {
	i := slices.IndexFunc(p.History, func(e guard.Event) bool { return e.Open() })
	p = p.without(func(s Scope) bool {
		return s.Kind == payment.Transaction && (i < 0 || p.History[i].Instr != s.Began)
	})
	if i >= 0 && !p.inside(payment.Transaction) {
		e := p.History[i]
		p.Scopes = append(p.Scopes, Scope{Frame: e.Frame, Scope: scope.Scope{
			Region: scope.Region{From: e.Anchor()},
			Kind:   payment.Transaction,
			Opener: e.Anchor(),
			Began:  e.Instr,
			Note:   e.Frame.Func.Name() + " begins a transaction",
		}})
	}
	return p
}

package guard

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Action is what one library call does, in its context, to guards and
// transactions.
type Action struct {
	Effect    Effect
	Call      *program.Edge
	Kind      payment.GuardKind // of an acquisition
	Statement sqltext.Statement // if it runs SQL

	family string // an acquisition and its release have the same
	label  string // the constant parts of a guard's name, if it has any
	answer catalog.Answer
	into   []program.Instr
	handle handle
}

// An Effect classifies an Action.
type Effect uint8

// The effects. Those after Rollback defend nothing, but can be mistaken for a defence.
const (
	NoEffect Effect = iota
	Acquire
	Release
	Begin
	Commit
	Rollback
	Read
	Upsert
	Save
	InMemory
)

// NeedsTx reports whether a is a lock that ends with its transaction.
func (a *Action) NeedsTx() bool {
	return a.Kind == payment.Lock && a.Statement.Kind != sqltext.Other && !a.Statement.Session
}

// Pooled reports whether a takes a session lock on whichever connection is free.
func (a *Action) Pooled() bool { return a.Statement.Session && a.handle.pooled }

// releases reports whether a gives up what held took. Names that the code does
// not spell out are taken to match.
func (a *Action) releases(held *Action) bool {
	if a.family != held.family || a.label != held.label && a.label != "" && held.label != "" {
		return false
	}
	switch a.Statement.Kind {
	case sqltext.Update, sqltext.UpdateOnce: // back to the state that the claim tested for
		return slices.ContainsFunc(a.Statement.To, func(state string) bool { return slices.Contains(held.Statement.From, state) })
	case sqltext.Delete:
		return held.Statement.Kind != sqltext.UpdateOnce
	}
	return true
}

// acts reports whether the function that e calls can have an effect up to Rollback.
func acts(e *program.Edge) bool {
	callback, _ := program.Role[catalog.Callback](e)
	return program.Is[catalog.Statement](e) || program.Is[catalog.Acquire](e) || program.Is[catalog.Release](e) ||
		program.Is[catalog.Begin](e) || program.Is[catalog.End](e) || callback.Scope == payment.Transaction
}

// Action returns what the library call e does in f.
func (s *Simulator) Action(f *flow.Frame, e *program.Edge) *Action {
	a := &Action{Call: e}
	if role, ok := program.Role[catalog.Statement](e); ok {
		s.statement(f, a, role)
	} else if role, ok := program.Role[catalog.Acquire](e); ok && (role.If.Of == 0 || s.Holds(f, e, role.If)) {
		a.Effect, a.Kind, a.family, a.answer = Acquire, role.Kind, role.Family, role.Answer
		a.label = s.label(f, e, role.Name)
	} else if role, ok := program.Role[catalog.Release](e); ok && (role.If.Of == 0 || s.Holds(f, e, role.If)) {
		a.Effect, a.family, a.label = Release, role.Family, s.label(f, e, role.Name)
	} else if role, ok := program.Role[catalog.End](e); ok {
		a.Effect, a.handle = Rollback, s.handle(f, e, e.Receiver())
		a.handle.someTx = !a.handle.begun
		if role.Commit {
			a.Effect = Commit
		}
	} else {
		if a.Effect = plainEffect(e); a.Effect == Begin {
			a.handle = s.handle(f, e, e.Receiver())
		}
	}
	return a
}

func plainEffect(e *program.Edge) Effect {
	switch {
	case program.Is[catalog.Begin](e):
		return Begin
	case program.Is[catalog.Lookup](e):
		return Read
	case program.Is[catalog.Save](e):
		return Save
	case program.Is[catalog.Local](e):
		return InMemory
	}
	return NoEffect
}

func (s *Simulator) label(f *flow.Frame, e *program.Edge, name catalog.Operand) string {
	if v := e.Operand(name); v.Valid() && v.Class == digest.Text {
		if texts := s.Texts(f, v, nil, e.Site); len(texts) == 1 {
			return texts[0].With("")
		}
	}
	return ""
}

func (s *Simulator) statement(f *flow.Frame, a *Action, role catalog.Statement) {
	through := a.Call.Receiver()
	if role.Through != 0 {
		through = a.Call.Operand(role.Through)
	}
	a.Statement, a.answer = s.classify(f, a.Call, role), role.Answer
	if into := a.Call.Operand(role.Into); into.Valid() {
		a.into = []program.Instr{into}
	}
	a.family = "table " + a.Statement.Table
	switch a.Statement.Kind {
	case sqltext.Insert, sqltext.InsertOnce, sqltext.UpdateOnce:
		a.Effect, a.Kind = Acquire, payment.Claim
	case sqltext.LockRows, sqltext.TryLock, sqltext.WaitLock:
		a.Effect, a.Kind, a.family = Acquire, payment.Lock, "advisory"
	case sqltext.Unlock:
		a.Effect, a.family = Release, "advisory"
	case sqltext.Update, sqltext.Delete:
		a.Effect = Save
	case sqltext.Select:
		a.Effect = Read
	case sqltext.Upsert:
		a.Effect = Upsert
	case sqltext.Begin:
		a.Effect = Begin
	case sqltext.Commit:
		a.Effect, a.handle.someTx = Commit, true
	case sqltext.Rollback:
		a.Effect, a.handle.someTx = Rollback, true
	}
	if a.Effect == Acquire || a.Effect == Begin {
		a.handle = s.handle(f, a.Call, through)
	}
}

// Name describes the action for a message.
func (a *Action) Name() string {
	if name := a.Statement.Name; name != "" {
		return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, " "+unknownSQL), " INTO"), " FROM")
	}
	if a.Call == nil {
		return "a map"
	}
	return a.Call.Symbol.Name()
}

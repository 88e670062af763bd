package guard

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Action is what one library call does, in its context, to guards and
// transactions.
type Action struct {
	Effect    Effect
	Call      *ir.Edge
	Kind      payment.GuardKind // of an acquisition
	Statement sqltext.Statement // if it runs SQL
	Table     *schema.Table     // of the statement, if the schema has it
	Indexes   []schema.Index    // those that can refuse an insert
	// Store names what it reads or writes: a table, a kind of Stripe object, or else a library or interface.
	Store string

	family string // an acquisition and its release have the same
	label  string // the constant parts of a guard's name, if it has any
	answer catalog.Answer
	into   []ir.Instr
	handle handle
	doubt  *Doubt
	keys   [][]value.Part // of a write to a document store: what picks the document
	unread bool           // that write could not be read

	choices map[string][]sqltext.Expr // of an update: the states that it may write, besides those of its text

	variant int  // which of its call's statements it is
	gathers bool // it stands for every guard of its family: see undoings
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
	Expire // it gives a claim a time to live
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
	case sqltext.Other: // closing a connection gives up only its session's locks
		return !ir.Is[catalog.Statement](held.Call) || held.Statement.Session
	case sqltext.Update, sqltext.UpdateOnce, sqltext.Upsert:
		return a.reopens(held)
	case sqltext.Delete:
		return held.Statement.Kind != sqltext.UpdateOnce && a.mayMeet(sqltext.RowOf(held.Statement.Writes))
	}
	return true
}

// incidental reports whether a is a plain insert or delete, which is a guard only
// if the code makes it one, and most often just keeps a record.
func (a *Action) incidental() bool {
	return a.Statement.Kind == sqltext.Insert || a.Statement.Kind == sqltext.Delete
}

// mayAct reports whether the function that e calls can have an effect up to
// Rollback, or ends a chain of middleware.
func mayAct(e *ir.Edge) bool {
	callback, _ := ir.Role[catalog.Callback](e)
	return ir.Is[catalog.Statement](e) || ir.Is[catalog.Acquire](e) || ir.Is[catalog.Release](e) ||
		ir.Is[catalog.Begin](e) || ir.Is[catalog.End](e) || callback.Scope == payment.Transaction ||
		ir.Is[catalog.Abort](e) || ir.Is[catalog.Next](e) || isBroken(e)
}

func isBroken(e *ir.Edge) bool { return e.Unseen && e.Site.Func.Program.Broken(e.Symbol) }

// actions returns what the library call e may do in f.
func (s *Simulator) actions(f *value.Frame, e *ir.Edge) []*Action {
	return s.acts.Get(s.values, f, e, func(f *value.Frame) []*Action {
		if ir.Is[catalog.Statement](e) {
			return s.statements(f, e)
		}
		return []*Action{s.action(f, e)}
	})
}

func (s *Simulator) action(f *value.Frame, e *ir.Edge) *Action {
	a := &Action{Call: e, Store: e.Symbol.Package()}
	if e.Unseen {
		a.Store = string(e.Symbol.Owner())
	}
	if lookup, _ := ir.Role[catalog.Lookup](e); lookup.Resource != "" {
		a.Store = ""
		if catalog.Searches(e.Symbol.Name()) {
			a.Store = StripeStore(lookup.Resource)
		}
	}
	if slices.Contains(s.searches, e) {
		return s.search(f, a)
	}
	if isBroken(e) {
		a.doubt = &Doubt{e.Site, ir.Spell(e.Symbol) + " does not compile, and may be a guard"}
	} else if role, ok := ir.Role[catalog.Acquire](e); ok && s.contests(f, e, role) {
		s.acquisition(f, a, role)
	} else if role, ok := ir.Role[catalog.Expire](e); ok {
		a.Effect, a.family, a.label = Expire, role.Family, s.label(f, e, role.Name)
	} else if role, ok := ir.Role[catalog.Release](e); ok && (role.If.Of == 0 || s.values.Holds(f, e, role.If)) {
		a.Effect, a.family, a.label = Release, role.Family, s.label(f, e, role.Name)
	} else if role, ok := ir.Role[catalog.End](e); ok {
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

// contests reports whether the conditions hold under which a call is a guard.
func (s *Simulator) contests(f *value.Frame, e *ir.Edge, role catalog.Acquire) bool {
	configured := role.Needs == "" || s.values.Option(f, e, role.Needs) != value.Never
	return configured && (role.If.Of == 0 || s.values.Holds(f, e, role.If))
}

func (s *Simulator) acquisition(f *value.Frame, a *Action, role catalog.Acquire) {
	a.Effect, a.Kind, a.family, a.answer = Acquire, role.Kind, role.Family, role.Answer
	a.label = s.label(f, a.Call, role.Name)
	if role.Inverted.Of != 0 && s.values.Holds(f, a.Call, role.Inverted) {
		a.answer = catalog.Absence
	}
	if document, ok := ir.Role[catalog.Document](a.Call); ok {
		s.document(f, a, document)
	}
}

// StripeStore is the Store of a search at Stripe for objects of one kind.
func StripeStore(resource string) string { return "stripe " + resource }

func plainEffect(e *ir.Edge) Effect {
	switch {
	case ir.Is[catalog.Begin](e):
		return Begin
	case ir.Is[catalog.Lookup](e):
		return Read
	case ir.Is[catalog.Save](e):
		return Save
	case ir.Is[catalog.Local](e):
		return InMemory
	}
	return NoEffect
}

// nameOf returns what a guard is taken on, or none. If that is an object, it is the
// name that the same function makes the object with:
//
//	mutex := locks.NewMutex("fees")
func nameOf(e *ir.Edge, name catalog.Operand) ir.Instr {
	v := e.Operand(name)
	if !v.Valid() || v.Class != digest.Pointer {
		return v
	}
	if v.Op == digest.Result {
		v = v.Arg(0)
	}
	if maker := v.Library(); ir.Is[catalog.Source](maker) {
		return v
	} else if maker != nil {
		args := maker.Arguments()
		if i := slices.IndexFunc(args, func(arg ir.Instr) bool { return arg.Class == digest.Text }); i >= 0 {
			return args[i]
		}
	}
	return ir.Instr{}
}

func (s *Simulator) label(f *value.Frame, e *ir.Edge, name catalog.Operand) string {
	if v := nameOf(e, name); v.Valid() && v.Class == digest.Text {
		return s.values.Label(f, v, e.Site)
	}
	return ""
}

// Name describes the action for a message.
func (a *Action) Name() string {
	if name := a.Statement.Name; name != "" {
		return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, " "+sqltext.Gap), " INTO"), " FROM")
	}
	if a.Call == nil {
		return "the in-memory map " + a.label
	}
	return a.Call.Symbol.Name()
}

// Subject says what the action is on, as in "payments(reference)".
func (a *Action) Subject() string {
	table, columns := a.Statement.Table, a.Statement.Conflict
	if a.Table != nil {
		table = a.Table.Name
	}
	if len(a.Indexes) > 0 {
		columns = a.Indexes[0].Columns
	}
	switch {
	case table == "" || table == sqltext.Gap:
		return a.Name()
	case len(columns) == 0:
		return table
	}
	return table + "(" + strings.Join(columns, ", ") + ")"
}

// Intended reports whether a guard that was won was evidently meant as one. A plain
// insert whose violation no code tells apart is most often just a record.
func (a *Action) Intended(unconfirmed bool) bool {
	return !unconfirmed && a.Statement.Kind != sqltext.Delete
}

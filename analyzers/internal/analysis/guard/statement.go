package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// statements returns what a call that runs SQL may do in f: one action for each text that it may have.
func (s *Simulator) statements(f *value.Frame, e *ir.Edge) []*Action {
	queries, complete := s.values.Queries(f, e)
	all := make([]*Action, len(queries))
	for i, q := range queries {
		all[i] = s.statement(f, e, q)
		if all[i].variant = i; !complete && all[i].Effect == NoEffect {
			all[i].doubt = &Doubt{e.Site, "the SQL that " + e.Site.Func.Name() + " runs could not be followed"}
		}
	}
	return all
}

func (s *Simulator) statement(f *value.Frame, e *ir.Edge, q *value.Query) *Action {
	if q.Kind != sqltext.Select { // a read's constants matter only once it is held against a write
		q = s.values.Bind(q)
	}
	role, _ := ir.Role[catalog.Statement](e)
	a := &Action{
		Call: e, Statement: q.Statement, Table: q.Schema, Store: q.Table,
		family: familyOf(q.Statement), answer: role.Answer,
	}
	if into := e.Operand(role.Into); into.Valid() && !into.IsZero() {
		a.into = []ir.Instr{into}
	}
	if a.updates() {
		a.choices = s.values.Choices(q)
	}
	if a.Table != nil && a.inserts() {
		a.Indexes = a.Table.Refusing(a.Statement)
	}
	if a.Statement.Kind == sqltext.Insert && a.Statement.Checked {
		a.Statement.Kind = sqltext.InsertOnce
	}
	if a.Statement.Touch && s.values.Option(f, e, catalog.FoundRows) == value.Always {
		a.Statement.Kind = sqltext.Upsert // its loser is counted too
	}
	switch a.Statement.Kind {
	case sqltext.Insert, sqltext.InsertOnce, sqltext.UpdateOnce, sqltext.Delete:
		a.Effect, a.Kind = Acquire, payment.Claim
	case sqltext.LockRows, sqltext.TryLock, sqltext.WaitLock:
		a.Effect, a.Kind = Acquire, payment.Lock
	case sqltext.Unlock:
		a.Effect = Release
	case sqltext.Update:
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
		through := e.Receiver()
		if role.Through != 0 {
			through = e.Operand(role.Through)
		}
		a.handle = s.handle(f, e, through)
	}
	return a
}

// Query returns the SQL of an action at l, with the values that are bound to it
// there. An Action is shared between contexts, and so cannot hold those itself.
func (s *Simulator) Query(l value.Location, a *Action) *value.Query {
	if ir.Is[catalog.Statement](a.Call) {
		queries, _ := s.values.Queries(l.Context(), a.Call)
		if a.variant < len(queries) && queries[a.variant].Table == a.Statement.Table {
			return queries[a.variant]
		}
	}
	return &value.Query{Statement: a.Statement, Schema: a.Table}
}

// RefusedBy returns a with one of its indexes put first, so that messages name that one.
func (a *Action) RefusedBy(index int) *Action {
	if index == 0 {
		return a
	}
	named := *a
	named.Indexes = slices.Clone(a.Indexes)
	named.Indexes[0], named.Indexes[index] = a.Indexes[index], a.Indexes[0]
	return &named
}

func tableFamily(table string) string { return "table " + table }

func familyOf(statement sqltext.Statement) string {
	switch statement.Kind {
	case sqltext.LockRows, sqltext.TryLock, sqltext.WaitLock, sqltext.Unlock:
		return catalog.AdvisoryFamily
	}
	return tableFamily(statement.Table)
}

func (a *Action) inserts() bool {
	return a.Statement.Kind == sqltext.Insert || a.Statement.Kind == sqltext.InsertOnce
}

func (a *Action) updates() bool {
	return a.Statement.Kind == sqltext.Update || a.Statement.Kind == sqltext.UpdateOnce
}

// changes returns what a gives a row that is already there.
func (a *Action) changes() []sqltext.Write {
	if a.updates() {
		return a.Statement.Writes
	}
	return a.Statement.OnRepeat
}

// unrefused reports whether a is an insert that the schema shows to succeed every time.
func (a *Action) unrefused() bool {
	return a.inserts() && a.Table != nil && !a.Table.Partial && len(a.Indexes) == 0
}

// reopens reports whether an update leaves a row so that the claim held can be won again.
func (a *Action) reopens(held *Action) bool {
	row := sqltext.RowOf(a.changes())
	uncovers := func(index schema.Index) bool {
		cleared := slices.ContainsFunc(index.Columns, func(column string) bool { return row[column] == sqltext.Null() })
		return cleared || row.Fails(index.Where)
	}
	if len(held.Indexes) > 0 && !slices.ContainsFunc(held.Indexes, func(i schema.Index) bool { return !uncovers(i) }) {
		return true
	}
	claimed := sqltext.RowOf(held.Statement.Writes, held.Statement.OnRepeat)
	if row.Fails(held.Statement.Tests) || !a.mayMeet(claimed) {
		return false
	}
	reopened := false
	for _, test := range held.Statement.Tests {
		was, isOwn := claimed[test.Column]
		now, isRewritten := row[test.Column]
		switch {
		case !isOwn || test.Accepts(was):
		case isRewritten && (test.Accepts(now) || isDueSoon(test, now)),
			slices.ContainsFunc(a.choices[test.Column], test.Accepts):
			reopened = true
		case !test.Optional && falsifies(was, test):
			return false // this column still keeps the next run out
		}
	}
	return reopened
}

// mayMeet reports whether an update or delete may pick a row that a claim has just left.
func (a *Action) mayMeet(claimed sqltext.Row) bool { return !claimed.Fails(a.Statement.Tests) }

// isDueSoon reports whether a time that a claim waits for is set to the present, or near it.
func isDueSoon(test sqltext.Test, x sqltext.Expr) bool {
	return isExpiry(test) && x.Kind == sqltext.Clock && !x.Vague && x.Offset <= repeatWindow
}

// isExpiry reports whether a test is of the form "column < moment".
func isExpiry(test sqltext.Test) bool { return test.Operator == "<" || test.Operator == "<=" }

// falsifies reports whether a column no longer passes a test once it has a value.
// A value that the code does not show is taken to be meant for that.
func falsifies(written sqltext.Expr, test sqltext.Test) bool {
	switch test.Operator {
	case "=", "in":
		sameValue := written.Kind == sqltext.Bound && slices.Contains(test.Values, written)
		return written.Kind != sqltext.Step && !sameValue && !test.Accepts(written)
	case "is null":
		return written != sqltext.Null()
	}
	return test.Rejects(written)
}

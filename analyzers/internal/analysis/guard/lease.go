package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// locksRows reports whether e read rows FOR UPDATE in a transaction that is still open.
func locksRows(e Event) bool {
	return e.Kind == Won && e.Tx.Valid() && e.Action.Statement.Kind == sqltext.LockRows
}

// lease returns a as a claim, if it updates a column by which rows that are still
// locked were picked, so that a competitor will not pick them. Otherwise it is nil.
func (a *Action) lease(h History) *Action {
	for _, held := range h {
		locked := held.Action.Statement
		picks := func(column string) bool { return slices.Contains(locked.Columns, column) }
		if a.Effect == Save && locksRows(held) && locked.Table == a.Statement.Table &&
			slices.ContainsFunc(a.Statement.Columns, picks) {
			claim := *a
			claim.Effect, claim.Kind, claim.Statement.Kind, claim.handle = Acquire, payment.Claim, sqltext.UpdateOnce, held.Action.handle
			claim.Statement.Tests = slices.Concat(a.Statement.Tests, unbound(locked.Tests))
			return &claim
		}
	}
	return nil
}

// leaseEach adds the lease of a loop that has run to its end. The loop is taken to
// range over the locked rows, so that if it marked none there is none to pay for.
// This errs towards silence.
func (r *runner) leaseEach(from, to ir.Block, st state) state {
	if r.mode.payments || !slices.ContainsFunc(st.history, locksRows) {
		return st
	}
	loop := r.frame.Func.LoopAt(from)
	if loop == nil || loop.Has(to) {
		return st
	}
	for in := range loop.All() {
		for _, seen := range r.Actions(r.frame, in) {
			if claim := seen.lease(st.history); claim != nil {
				return r.record(st, Event{Location: seen.Location, Action: claim})
			}
		}
	}
	return st
}

// unbound returns the tests of one statement for use in another, whose placeholders are others.
func unbound(tests []sqltext.Test) []sqltext.Test {
	tests = slices.Clone(tests)
	for i, test := range tests {
		tests[i].Values = slices.Clone(test.Values)
		for j, x := range test.Values {
			if _, bound := x.Placeholder(); bound {
				tests[i].Values[j] = sqltext.Expr{}
			}
		}
	}
	return tests
}

package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// Moves reports whether each run of a write gives a column of a row another value.
func (s *Simulator) Moves(write Reached, column string) bool {
	x, ok := sqltext.RowOf(write.changes())[column]
	onlyIfEmpty := slices.ContainsFunc(write.Statement.Tests, func(test sqltext.Test) bool {
		isEmpty := test.Accepts(sqltext.Null()) || test.Accepts(sqltext.Expr{Kind: sqltext.Literal})
		return test.Column == column && !test.Optional && isEmpty
	})
	if !ok || onlyIfEmpty || s.isForOthers(write.Location) {
		return false
	}
	if x.Kind != sqltext.Bound {
		return x.Kind == sqltext.Clock || x.Kind == sqltext.Step ||
			x.Kind == sqltext.Generated && always(write.Location)
	}
	origins := s.values.Origins(s.values.Bound(s.Query(write.Location, write.Action), x), value.Deep)
	isOld := func(o value.Origin) bool { return o.Column != nil && o.Column.Name == column }
	kept := slices.ContainsFunc(origins, func(o value.Origin) bool { return isOld(o) && o.Mode&value.Derived == 0 })
	return !kept && always(write.Location) && slices.ContainsFunc(origins, func(o value.Origin) bool {
		return o.Unstable() || isOld(o) && o.Kind == value.Stored // as in row.Tries + 1
	})
}

// isForOthers reports whether l lies in a helper that goes through rows of its own, or
// that records what Stripe says, as a reconciler does before the next payments are made.
func (s *Simulator) isForOthers(l value.Location) bool {
	calls := callsTo(l)
	return !always(l) && slices.ContainsFunc(calls[:len(calls)-1], func(call ir.Instr) bool {
		return len(call.Loops()) > 0 || s.talksToStripe(call.Func)
	})
}

// CountsFailures reports whether the code after one of the steps counts a column up
// when the payment fails in a way that leaves open whether money moved. A counter of
// declines is a sound part of a key, but one of timeouts gives the repeat a new key,
// unless the same write parks the row. asked is what the path tests of the row.
func (s *Simulator) CountsFailures(column *value.Column, steps []Step, asked []sqltext.Test) bool {
	counts := func(a *Action) bool {
		if s.parks(a, asked) {
			return false
		}
		x := sqltext.RowOf(a.changes())[column.Name]
		at := value.Location{Instr: a.Call.Site, Frame: s.values.AnyCall(a.Call.Site.Func)}
		return x.Kind == sqltext.Step || x.Kind == sqltext.Bound && s.Moves(Reached{at, a}, column.Name)
	}
	mayCount := func(sw sweep) bool {
		x, _ := sw.query.Written(column.Name)
		return x.Kind == sqltext.Step || x.Kind == sqltext.Bound
	}
	if column.Table == "" || !slices.ContainsFunc(s.sweepsOf(column.Table), mayCount) {
		return false
	}
	family := tableFamily(column.Table)
	return slices.ContainsFunc(steps, func(step Step) bool {
		return s.mayReleaseAfter(step.Call, s.anyOf(family)) && slices.ContainsFunc(s.undoings(family, step), counts)
	})
}

// parks reports whether a write records an outcome that keeps the next run from the row:
//
//	UPDATE invoices SET status = $2, attempts = attempts + 1 WHERE id = $1
//
// A state that the code does not show is taken to do so, which errs towards silence.
func (s *Simulator) parks(a *Action, asked []sqltext.Test) bool {
	row := sqltext.RowOf(a.changes())
	picksByState := func(test sqltext.Test) bool {
		isChoice := (test.Operator == "=" || test.Operator == "in") && len(test.Values) > 0
		return isChoice && test.Values[0].Kind == sqltext.Literal && row[test.Column].Kind == sqltext.Bound
	}
	staysDue := func(test sqltext.Test) bool { return slices.ContainsFunc(a.choices[test.Column], test.Accepts) }
	if slices.ContainsFunc(asked, staysDue) {
		return false
	}
	return row.Fails(asked) || slices.ContainsFunc(asked, picksByState) ||
		slices.ContainsFunc(s.sweepsOf(a.Store), func(sw sweep) bool {
			return slices.ContainsFunc(sw.query.Tests, picksByState)
		})
}

// always reports whether the helpers that lead to l run it unless something fails.
func always(l value.Location) bool {
	for l.Below != nil {
		l.Below = l.Below.Next
		for gate := range l.Anchor().Gates() {
			if err, _ := gate.Failure(); !err.Valid() {
				return false
			}
		}
	}
	return true
}

// ReadsNewRow reports whether o, which is read from a table, is a value that an
// earlier insert has made anew. The read is taken to pick the new row if it asks
// for the newest, and goes by nothing but what that row was given.
func (s *Simulator) ReadsNewRow(o value.Origin, insert Reached) bool {
	if !insert.inserts() || o.Frame.Detached() || o.Frame.Depth < insert.Frame.Depth || !always(insert.Location) {
		return false
	}
	if o.Frame == insert.Frame && !comesFirst(insert.Location, o.Location) ||
		!ir.Is[catalog.Statement](o.Instr.Library()) {
		return false
	}
	q := s.Query(insert.Location, insert.Action)
	reads, _ := s.values.Queries(o.Context(), o.Instr.Library())
	picksOther := slices.ContainsFunc(reads, func(read *value.Query) bool {
		return !read.Newest || slices.ContainsFunc(read.Tests, func(test sqltext.Test) bool {
			x, given := q.Written(test.Column)
			return test.Rejects(x) || test.Operator == "=" && !given
		})
	})
	return !picksOther && s.values.IsNew(q, o.Column.Name)
}

// Tallies reports whether o counts, or is the greatest of, rows to which each run of an
// insert adds one:
//
//	SELECT coalesce(max(n), 0) + 1 FROM attempts WHERE order_id = $1
//
// A tally of rows in another state than the new one's, such as declines, is not.
func (s *Simulator) Tallies(o value.Origin, insert Reached) bool {
	read := o.Instr.Library()
	computed := o.Kind == value.Stored && o.Column != nil && o.Column.Table == "" && ir.Is[catalog.Statement](read)
	if !computed || insert.Statement.Kind != sqltext.Insert || o.Frame.Detached() || !always(insert.Location) {
		return false
	}
	row := s.rowAfter(insert)
	leavesOut := func(test sqltext.Test) bool {
		x, given := row[test.Column]
		byID := test.Operator == "=" && len(test.Values) == 1 && test.Values[0].Kind == sqltext.Bound
		return !test.Accepts(x) && !isRecency(test) && (!byID || !given || x.Kind == sqltext.Literal)
	}
	reads, _ := s.values.Queries(o.Context(), read)
	return !slices.ContainsFunc(reads, func(q *value.Query) bool {
		return !q.Tallies || q.Table != insert.Store || slices.ContainsFunc(s.values.Bind(q).Tests, leavesOut)
	})
}

package guard

import (
	"slices"
	"strings"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// A sweep is a statement that changes or deletes rows, wherever it is in the program.
type sweep struct {
	frame *value.Frame
	call  *ir.Edge
	query *value.Query
}

// sweepsOf returns the statements that may undo the claims on a table.
func (s *Simulator) sweepsOf(table string) []sweep {
	if s.sweeps == nil {
		sweeps := map[string][]sweep{}
		for _, e := range s.program.External(ir.Is[catalog.Statement]) {
			if !s.mayUndo(e) {
				continue
			}
			f := s.values.Root(e.Site.Func)
			queries, _ := s.values.Queries(f, e)
			for _, q := range queries {
				if q.Kind == sqltext.Update || q.Kind == sqltext.UpdateOnce || q.Kind == sqltext.Delete {
					sweeps[q.Table] = append(sweeps[q.Table], sweep{s.values.AnyCall(e.Site.Func), e, q})
				}
			}
		}
		s.sweeps = sweeps
	}
	return s.sweeps[table]
}

// mayUndo spares putting together the many statements that only read or insert.
func (s *Simulator) mayUndo(e *ir.Edge) bool {
	role, _ := ir.Role[catalog.Statement](e)
	return !strings.HasPrefix(role.Template, "SELECT") && !strings.HasPrefix(role.Template, "INSERT")
}

// swept returns the age at which some statement of the program undoes a claim,
// whatever came of its payment:
//
//	DELETE FROM claims WHERE status = 'pending' AND created_at < now() - interval '10 minutes'
//
// The age is zero for one that resets every row in the claimed state, as at start-up.
func (s *Simulator) swept(held *Action) (age time.Duration, ok bool) {
	if held.Statement.Table == "" {
		return 0, false
	}
	claimed := sqltext.RowOf(held.Statement.Writes)
	for _, sw := range s.sweepsOf(held.Statement.Table) {
		if sw.call == held.Call || len(sw.query.Tests) == 0 || !s.sameService(sw, held) {
			continue
		}
		at := value.Location{Instr: sw.call.Site, Frame: sw.frame}
		for _, a := range s.statements(sw.frame, sw.call) {
			if !a.releases(held) {
				continue
			}
			q := s.Query(at, a)
			after, sweeps := s.sweepAge(q, a.Statement, claimed)
			if !sweeps {
				after, sweeps = s.listedAge(q, sw.call, claimed)
			}
			if sweeps && (!ok || after < age) {
				age, ok = after, true
			}
		}
	}
	return age, ok
}

// sameService reports whether a sweep may work on the same database as a claim. In a
// repository of many services, two that share no code and no schema may each have
// a table of one name.
func (s *Simulator) sameService(sw sweep, held *Action) bool {
	family := func(e *ir.Edge) string { return s.program.Family(e.Site.Func.Symbol.Package()) }
	if family(sw.call) == family(held.Call) {
		return true
	}
	own, other := held.Table, sw.query.Schema
	if own == nil || other == nil {
		return sw.call.Site.Func.Binary() != "" // a sweeper is often a command of its own
	}
	return slices.Equal(own.Edits, other.Edits)
}

// sweepAge returns the age of the rows that a statement picks, if it picks them by
// their age or by nothing but the state that a claim has put them in.
func (s *Simulator) sweepAge(q *value.Query, statement sqltext.Statement, claimed sqltext.Row) (time.Duration, bool) {
	byState := q.Spelled() && len(statement.Tests) > 0
	for _, test := range statement.Tests {
		byState = byState && test.Accepts(claimed[test.Column])
		if !isExpiry(test) {
			continue
		}
		due, seen := s.clockOffset(q, test.Values[0])
		if deadline, ok := claimed[test.Column]; seen && ok && deadline.Kind == sqltext.Clock && !deadline.Vague {
			due -= deadline.Offset
		}
		if seen && due < 0 {
			return -due, true
		}
	}
	return 0, byState
}

// listedAge returns the age of the rows that a release is given one by one, if they
// come from a list of old ones. Code that talks to Stripe on the way is taken for a
// reconciler, which releases only what it knows to have failed.
func (s *Simulator) listedAge(release *value.Query, call *ir.Edge, claimed sqltext.Row) (time.Duration, bool) {
	for _, test := range release.Tests {
		if test.Operator != "=" {
			continue
		}
		for _, o := range s.values.Origins(s.values.Bound(release, test.Values[0]), value.ByName) {
			read := o.Instr.Library()
			if o.Column == nil || o.Column.Table != release.Table || !ir.Is[catalog.Statement](read) {
				continue
			}
			asksStripe := func(step value.Step) bool { return s.talksToStripe(step.Instr.Func) }
			if s.talksToStripe(call.Site.Func) || slices.ContainsFunc(o.Trail.Steps(), asksStripe) {
				continue
			}
			lists, _ := s.values.Queries(o.Context(), read)
			for _, list := range lists {
				list = s.values.Bind(list)
				if age, ok := s.sweepAge(list, list.Statement, claimed); ok && age > 0 && !claimed.Fails(list.Tests) {
					return age, true
				}
			}
		}
	}
	return 0, false
}

func (s *Simulator) talksToStripe(fn *ir.Func) bool {
	if s.talking == nil {
		s.talking = ir.LeadingTo(s.program.External(func(e *ir.Edge) bool {
			return ir.IsWrite(e) || catalog.IsStripe(e.Symbol.Package())
		}))
	}
	return s.talking.Func(fn)
}

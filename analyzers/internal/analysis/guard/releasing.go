package guard

import (
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// Running all that follows a payment once for each guard is costly, and most guards
// are released by nothing. So the calls that might release one are picked first, each
// for all its contexts together, which errs towards too many.

// releasers indexes the calls that may give up a guard.
type releasers struct {
	anything []*ir.Edge            // those whose statement the code does not show
	byFamily map[string][]*ir.Edge // the others
	byGuard  map[*Action]*ir.Leads
	byCalls  map[string]*ir.Leads
}

// releasing returns what leads to the calls that may give up a guard, or nil if there are none.
func (s *Simulator) releasing(held *Action) *ir.Leads {
	if s.releasers == nil {
		s.releasers = s.findReleasers()
	}
	all := s.releasers
	leads, known := all.byGuard[held]
	if known {
		return leads
	}
	calls := slices.DeleteFunc(slices.Clone(all.byFamily[held.family]), func(e *ir.Edge) bool {
		return s.spares(e, held)
	})
	if len(calls)+len(all.anything) > 0 {
		var spelled []byte
		for _, e := range calls {
			spelled = fmt.Appendf(spelled, "%p", e)
		}
		key := string(spelled)
		if all.byCalls[key] == nil {
			all.byCalls[key] = ir.LeadingTo(append(calls, all.anything...))
		}
		leads = all.byCalls[key]
	}
	all.byGuard[held] = leads
	return leads
}

func (s *Simulator) findReleasers() *releasers {
	all := &releasers{nil, map[string][]*ir.Edge{}, map[*Action]*ir.Leads{}, map[string]*ir.Leads{}}
	for _, e := range s.program.External(mayAct) {
		role, releases := ir.Role[catalog.Release](e)
		switch {
		case ir.Is[catalog.Document](e):
			all.anything = append(all.anything, e)
		case ir.Is[catalog.Statement](e) && s.mayUndo(e):
			queries, complete := s.values.Queries(s.values.Root(e.Site.Func), e)
			// A builder with many forms, of which one is a SELECT, makes only those.
			reads := slices.ContainsFunc(queries, func(q *value.Query) bool { return q.Kind == sqltext.Select })
			if !reads && (!complete || slices.ContainsFunc(queries, hidesTarget)) {
				all.anything = append(all.anything, e)
				continue
			}
			for _, q := range queries {
				if family := familyOf(q.Statement); q.Kind != sqltext.Select && q.Kind != sqltext.Insert {
					all.byFamily[family] = append(all.byFamily[family], e)
				}
			}
		case releases:
			all.byFamily[role.Family] = append(all.byFamily[role.Family], e)
		}
	}
	return all
}

// hidesTarget reports whether a query's callers decide what it changes.
func hidesTarget(q *value.Query) bool {
	return !q.Spelled() && (q.Table == "" || q.Table == sqltext.Gap)
}

// spares reports whether a statement leaves a guard as it is, whoever calls it.
func (s *Simulator) spares(e *ir.Edge, held *Action) bool {
	if held.gathers || !ir.Is[catalog.Statement](e) || slices.ContainsFunc(held.Indexes, isPartial) {
		return false
	}
	f := s.values.AnyCall(e.Site.Func)
	return !slices.ContainsFunc(s.actions(f, e), func(a *Action) bool {
		// The callers may each write another state, which all of them together do not show.
		// A mapper that saves a whole record writes its ID too, and that is no state.
		row := sqltext.RowOf(a.changes())
		isOpen := func(test sqltext.Test) bool { return row[test.Column].Kind == sqltext.Bound && test.Column != "id" }
		return a.releases(held) || slices.ContainsFunc(held.Statement.Tests, isOpen) ||
			!s.Query(value.Location{Instr: e.Site, Frame: f}, a).Spelled()
	})
}

// isPartial picks the indexes that a bound value can take a row out of.
func isPartial(index schema.Index) bool { return len(index.Where) > 0 }

// undoings returns what the code after a step is seen to do to a family's guards or
// rows when the payment behind that step fails with an error that may be a timeout.
// One run serves for every record of the family, since it forks on none of them.
func (s *Simulator) undoings(family string, step Step) []*Action {
	all := s.anyOf(family)
	if s.releasing(all) == nil {
		return nil
	}
	return s.aftermaths.Get(s.values, step.Frame, sequel{
		call: step.Call.Ref, held: all,
	}, func(f *value.Frame) []*Action {
		return s.runAfter(f, step.Call, Extent{Held: all}).out.undoings
	})
}

// anyOf returns the Action that stands for every guard of a family.
func (s *Simulator) anyOf(family string) *Action {
	if s.families[family] == nil {
		s.families[family] = &Action{family: family, gathers: true}
	}
	return s.families[family]
}

// gather notes actions that follow a failed payment.
func (r *runner) gather(actions ...*Action) {
	for _, a := range actions {
		if !slices.Contains(r.out.undoings, a) {
			r.out.undoings = append(r.out.undoings, a)
		}
	}
}

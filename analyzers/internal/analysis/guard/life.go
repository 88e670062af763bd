package guard

import (
	"slices"
	"strconv"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// weighLife lowers the grade of a claim that visibly ends within a day: in the
// store, by a column that it compares with the clock, or at a sweeper's hands.
func (s *Simulator) weighLife(e Event, call ir.Instr, w *Worth) {
	life, ends := s.expiry(e, call)
	if !ends {
		life, ends = s.leaseTerm(e)
	}
	how := "expires"
	if swept, ok := s.swept(e.Action); ok && (!ends || swept < life) {
		life, ends, how = swept, true, "is released by other code"
	}
	if !ends || life > replayWindow {
		return
	}
	w.Grade, w.Lasts = BriefClaim, life
	w.Flaw = how + " after " + SpellDuration(life) + ", so a later replay wins it again"
	if life <= repeatWindow {
		w.Grade, w.Flaw = Lease, how+" after "+SpellDuration(life)+", so a later repeat wins it again"
	}
}

// SpellDuration writes a duration as people do: "5 min", "23 h".
func SpellDuration(d time.Duration) string {
	switch {
	case d >= time.Hour && d%time.Hour == 0:
		return strconv.Itoa(int(d.Hours())) + " h"
	case d >= time.Minute && d%time.Minute == 0:
		return strconv.Itoa(int(d.Minutes())) + " min"
	}
	return d.String()
}

// leaseTerm returns how long it takes until a statement such as
//
//	UPDATE jobs SET until = now() + interval '5 minutes' WHERE until < now()
//
// holds again for the row that it changed.
func (s *Simulator) leaseTerm(e Event) (time.Duration, bool) {
	statement := e.Action.Statement
	writes := slices.Concat(statement.OnRepeat, statement.Writes)
	var term time.Duration
	var found bool
	for _, test := range statement.Tests {
		i := slices.IndexFunc(writes, func(w sqltext.Write) bool { return w.Column == test.Column })
		if i < 0 {
			continue
		}
		if test.Operator != "<" && test.Operator != "<=" {
			if !test.Optional && falsifies(writes[i].Value, test) {
				return 0, false
			}
			continue
		}
		set, setSeen := s.clockOffset(e.Location, e.Action.Call, writes[i].Value)
		due, dueSeen := s.clockOffset(e.Location, e.Action.Call, test.Values[0])
		if setSeen && dueSeen {
			term, found = set-due, true
		}
	}
	return term, found
}

// falsifies reports whether a column no longer passes a test once it has a value.
func falsifies(written sqltext.Expr, test sqltext.Test) bool {
	listed := slices.ContainsFunc(test.Values, func(v sqltext.Expr) bool { return v.Kind == sqltext.Literal && v.Text == written.Text })
	switch test.Operator {
	case "=", "in":
		return written.Kind != sqltext.Step && !listed
	case "<>", "not in":
		return listed
	}
	return test.Operator == "is null"
}

// clockOffset returns how far from the present a value of a statement lies, if the
// statement or the code that binds it shows that.
func (s *Simulator) clockOffset(at value.Location, call *ir.Edge, x sqltext.Expr) (time.Duration, bool) {
	switch {
	case x.Kind == sqltext.Clock && !x.Vague:
		return x.Offset, true
	case x.Kind == sqltext.Clock && x.Index >= 0:
		bound, _ := value.Bound(call, x)
		t, ok := s.values.Time(at.Context(), bound, call.Site)
		return x.Offset + time.Duration(t.Offset*float64(x.Unit)), ok && t.Clock == 0 && t.Other == 0
	case x.Kind == sqltext.Bound:
		bound, _ := value.Bound(call, x)
		t, ok := s.values.Time(at.Context(), bound, call.Site)
		return time.Duration(t.Offset), ok && t.Clock == 1 && t.Other == 0
	}
	return 0, false
}

// swept returns the age at which some statement of the program undoes a claim,
// whatever came of its payment:
//
//	DELETE FROM claims WHERE status = 'pending' AND created_at < now() - interval '10 minutes'
func (s *Simulator) swept(held *Action) (age time.Duration, ok bool) {
	if s.sweeps == nil {
		sweeps := map[string][]*Action{}
		for _, e := range s.program.External(ir.Is[catalog.Statement]) {
			if statement, constant := s.values.ConstantStatement(e); constant && len(statement.Tests) > 0 {
				a := &Action{Call: e, Statement: statement, family: tableFamily(statement.Table)}
				sweeps[a.family] = append(sweeps[a.family], a)
			}
		}
		s.sweeps = sweeps
	}
	for _, a := range s.sweeps[held.family] {
		undoes := a.Statement.Kind == sqltext.Delete || a.Statement.Kind == sqltext.Update || a.Statement.Kind == sqltext.UpdateOnce
		if !undoes || a.Call == held.Call || !a.releases(held) {
			continue
		}
		at := value.Location{Instr: a.Call.Site, Frame: s.values.AnyCall(a.Call.Site.Func)}
		for _, test := range a.Statement.Tests {
			if test.Operator != "<" && test.Operator != "<=" {
				continue
			}
			if offset, seen := s.clockOffset(at, a.Call, test.Values[0]); seen && offset < 0 && (!ok || -offset < age) {
				age, ok = -offset, true
			}
		}
	}
	return age, ok
}

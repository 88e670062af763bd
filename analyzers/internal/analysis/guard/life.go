package guard

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
)

// weighLife lowers the grade of a claim that visibly ends within a day: in the
// store, by a column that it compares with the clock, or at a sweeper's hands.
func (s *Simulator) weighLife(e Event, call ir.Instr, w *Worth) {
	if s.comparesVersion(e) {
		w.Grade, w.Flaw = Lease, "compares only a version that each run reads anew, so a later repeat wins it again"
		return
	}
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
	if life > 0 {
		how += " after " + SpellDuration(life)
	}
	w.Flaw = how + ", so a later replay wins it again"
	if life <= repeatWindow {
		w.Grade, w.Flaw = Lease, how+", so a later repeat wins it again"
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

// comparesVersion reports whether a claim rests on optimistic locking alone:
//
//	UPDATE orders SET version = version + 1 WHERE id = $1 AND version = $2
//
// with a version that the same run has read. That stops a race, and nothing else.
func (s *Simulator) comparesVersion(e Event) bool {
	statement, found := e.Action.Statement, false
	row := sqltext.RowOf(statement.Writes)
	for _, test := range statement.Tests {
		written, ok := row[test.Column]
		if !ok || statement.Kind != sqltext.UpdateOnce {
			continue
		}
		if written.Kind != sqltext.Step || written.Offset != 0 || test.Operator != "=" {
			return false
		}
		origins := s.values.Origins(s.values.Bound(s.Query(e.Location, e.Action), test.Values[0]), value.ByName)
		found = slices.ContainsFunc(origins, func(o value.Origin) bool {
			return o.Column != nil && o.Column.Name == test.Column
		})
	}
	return found
}

// leaseTerm returns how long it takes until a statement such as
//
//	UPDATE jobs SET until = now() + interval '5 minutes' WHERE until < now()
//
// holds again for the row that it changed.
func (s *Simulator) leaseTerm(e Event) (term time.Duration, found bool) {
	statement := e.Action.Statement
	row := sqltext.RowOf(statement.Writes, statement.OnRepeat)
	if statement.Kind == sqltext.InsertOnce {
		row = sqltext.RowOf(statement.OnRepeat)
	}
	for _, test := range statement.Tests {
		written, ok := row[test.Column]
		if !ok {
			continue
		}
		if !isExpiry(test) {
			if !test.Optional && falsifies(written, test) {
				return 0, false
			}
			continue
		}
		q := s.Query(e.Location, e.Action)
		set, setSeen := s.clockOffset(q, written)
		due, dueSeen := s.clockOffset(q, test.Values[0])
		if written.Kind == sqltext.Step && dueSeen { // the row was due, so it moves on from about now
			set, setSeen = written.Offset, !written.Vague && written.Offset > 0
		}
		// A moment that is handed in, and that the new value lies after, is the present.
		if setSeen && (dueSeen || set > 0) {
			term, found = set-due, true
		}
	}
	return term, found
}

// clockOffset returns how far from the present a value of a query lies, if its
// text or the code that binds it shows that. Otherwise it returns zero.
func (s *Simulator) clockOffset(q *value.Query, x sqltext.Expr) (time.Duration, bool) {
	if x.Kind == sqltext.Clock && !x.Vague {
		return x.Offset, true
	}
	t, ok := s.values.Time(s.values.Bound(q, x))
	switch {
	case !ok || t.Other != 0:
	case x.Kind == sqltext.Clock && t.Clock == 0:
		return x.Offset + time.Duration(t.Offset*float64(x.Unit)), true
	case x.Kind == sqltext.Bound && t.Clock > 0: // in any unit, as with Unix times
		return x.Offset + time.Duration(math.Round(t.Offset/t.Clock)), true
	}
	return 0, false
}

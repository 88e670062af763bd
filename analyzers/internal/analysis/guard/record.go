package guard

import (
	"maps"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// readsTable reports whether a is a read that rerun.go can judge.
func (a *Action) readsTable() bool {
	return a.Store != "" && (a.Statement.Kind == sqltext.Select || a.Statement.Kind == sqltext.LockRows)
}

// A Record is what a write leaves for a prior check to find.
type Record struct {
	family string
	undoes func(*Action) bool
}

// TakenBack reports whether the code is seen to undo a record when the payment fails,
// though money may have moved. steps lead from the trigger to the record's frame.
func (s *Simulator) TakenBack(r *Record, steps []Step) bool {
	return r.family != "" && slices.ContainsFunc(steps, func(step Step) bool {
		mayUndo := step == steps[len(steps)-1] || s.mayReleaseAfter(step.Call, s.anyOf(r.family))
		return mayUndo && slices.ContainsFunc(s.undoings(r.family, step), r.undoes)
	})
}

// Finds returns the record of a write that a later run of c finds, and stops at, or
// nil. steps lead from c's frame to the write's.
func (s *Simulator) Finds(c Check, write Reached, steps []Step) *Record {
	if c.Store == "" || c.Store != write.Store || write.Statement.Kind == sqltext.Delete {
		return nil
	}
	if (c.Frame != write.Frame || c.Anchor() != write.Anchor()) && s.mayBeSkipped(write) {
		return nil
	}
	if !c.readsTable() {
		comesBefore := c.Frame != write.Frame || c.Gate.Test.Precedes(write.Anchor())
		if !comesBefore || !c.testsPresence() || !s.samePlace(c.Reached, write) {
			return nil
		}
		return s.lasting(write)
	}
	if c.Frame == write.Frame && !comesFirst(c.Location, write.Location) {
		return nil
	}
	read := s.values.Bind(s.Query(c.Location, c.Action))
	arrives := func(v verdict) bool { return s.arrives(s.newRerun(c.Reached, v, nil), steps) }
	// The first run gets through: with no row if it inserts one, and otherwise with one.
	firstPasses := !write.updates() && arrives(lost) || write.Statement.Kind != sqltext.Insert && arrives(won) ||
		write.updates() && len(read.Tests) > 0 && arrives(lost)
	if !firstPasses || arrives(failed) {
		return nil
	}
	row := s.rowAfter(write)
	if !s.stops(c, read, write, row, steps) || !s.looksForSame(read) {
		return nil
	}

	undoes := func(later *Action) bool {
		changed := maps.Clone(row)
		for _, w := range later.changes() {
			if w.Value.Kind == sqltext.Literal {
				changed[w.Column] = w.Value
			}
		}
		return later.mayMeet(row) && (later.Statement.Kind == sqltext.Delete || !s.stops(c, read, write, changed,
			steps))
	}
	return &Record{write.family, undoes}
}

// mayBeSkipped reports whether a helper on the way to a write may leave it out, and tell no one:
//
//	if credit >= due {
//		return markPaid(id)
//	}
//	return nil
//
// As with a guard, a test of whether there is a store at all does not count.
func (s *Simulator) mayBeSkipped(write Reached) bool {
	for f, call := range write.Calls() {
		if f == write.Frame {
			break
		}
		if flag := flagResult(f.Edge.Site); flag.Valid() && len(flag.Users()) > 0 {
			continue
		}
		for gate := range call.Gates() {
			tested, _, _ := gate.Emptiness()
			isWiring := tested.Valid() && (tested.Class == digest.Pointer || tested.Class == digest.Dynamic)
			sortsError := gate.Test.Takes(digest.Error)
			if !isWiring && !sortsError && !mayFail(call.Func, gate.Other) && !s.writesTo(f, gate.Other, write.Store) {
				return true
			}
		}
	}
	return false
}

// writesTo reports whether a block writes to a store.
func (s *Simulator) writesTo(f *value.Frame, block ir.Block, store string) bool {
	for in := range f.Func.In(block) {
		if slices.ContainsFunc(s.Actions(f, in), func(seen Reached) bool {
			return seen.writes() &&
				seen.Store == store
		}) {
			return true
		}
	}
	return false
}

// mayFail reports whether a block comes by an error, as one does that returns it.
func mayFail(fn *ir.Func, block ir.Block) bool {
	for in := range fn.In(block) {
		isMade := in.Op.IsCall() || in.Op == digest.Box || in.Op == digest.Load && in.Arg(0).Op == digest.Global
		if in.Class == digest.Error && isMade {
			return true
		}
	}
	return false
}

// comesFirst reports whether a runs before b. Both are relative to one function.
func comesFirst(a, b value.Location) bool {
	for a.Anchor() == b.Anchor() {
		if a.Below == nil || b.Below == nil || a.Below.Edge != b.Below.Edge {
			return false
		}
		a.Below, b.Below = a.Below.Next, b.Below.Next
	}
	return a.Anchor().Precedes(b.Anchor())
}

// stops reports whether a run is kept from the call when the table holds a row.
func (s *Simulator) stops(c Check, read *value.Query, write Reached, row sqltext.Row, steps []Step) bool {
	tests := slices.DeleteFunc(slices.Clone(read.Tests), func(test sqltext.Test) bool {
		return test.Table != "" && test.Table != read.Table
	})
	if row.Fails(tests) {
		// A row that an update takes out of the read's sight may be what the call is for.
		return !write.inserts() && !s.arrives(s.newRerun(c.Reached, lost, nil), steps)
	}
	if write.inserts() && slices.ContainsFunc(tests, func(test sqltext.Test) bool { return awaits(test, row) }) {
		return false
	}
	columns := map[string]fact{}
	for column, x := range row {
		if f := factOf(x); f.truth != unknown {
			columns[column] = f
		}
	}
	if s.arrives(s.newRerun(c.Reached, won, columns), steps) {
		return false
	}
	// After an update, it must be the new values that stop the run.
	bringsIntoSight := slices.ContainsFunc(tests, func(test sqltext.Test) bool {
		return test.Accepts(row[test.Column])
	})
	return !write.updates() || bringsIntoSight || s.arrives(s.newRerun(c.Reached, won, nil), steps)
}

// awaits reports whether a test asks for something that an insert is not seen to
// give its row, and that is most likely written once the call has succeeded.
func awaits(test sqltext.Test, row sqltext.Row) bool {
	_, given := row[test.Column]
	_, hidden := row[""]
	asksForValue := test.Operator == "=" || test.Operator == "is not null"
	return asksForValue && !test.Optional && !given && !hidden && len(row) > 0
}

// rowAfter returns what is known of the row that a write leaves. A bound value
// that is seen not to be empty stands as one that is generated.
func (s *Simulator) rowAfter(write Reached) sqltext.Row {
	row := sqltext.RowOf(write.Statement.Writes)
	if write.inserts() && write.Table != nil && len(row) > 0 {
		hidden := slices.ContainsFunc(write.Statement.Writes, func(w sqltext.Write) bool { return w.Column == "" })
		if row = write.Table.NewRow(write.Statement.Writes); hidden {
			row[""] = sqltext.Expr{}
		}
	}
	q := s.Query(write.Location, write.Action)
	for _, w := range write.Statement.Writes {
		if w.Value.Kind != sqltext.Bound {
			continue
		}
		bound := s.values.Bound(q, w.Value)
		origins := s.values.Origins(bound, value.ByName|value.Presence|value.Near)
		// A record that is saved whole keeps most of the values that it was read with.
		unchanged := func(o value.Origin) bool {
			return o.Kind == value.Unknown || o.Column != nil && o.Column.Name == w.Column ||
				o.Opaque() && bound.Part != nil && o.Part != nil &&
					o.Part.Last() == bound.Part.Last()
		}
		switch {
		case len(origins) == 0 || slices.ContainsFunc(origins, unchanged):
		case !slices.ContainsFunc(origins, value.Origin.IsSet):
			row[w.Column] = sqltext.Null()
		case !slices.ContainsFunc(origins, func(o value.Origin) bool { return o.IsEmpty() || o.Kind == value.Literal }):
			row[w.Column] = sqltext.Expr{Kind: sqltext.Generated}
		}
	}
	return row
}

// looksForSame reports whether a later run of a read picks the same rows: it goes
// by no value that is new on each run, and by no window that is over within the hour.
func (s *Simulator) looksForSame(read *value.Query) bool {
	return !slices.ContainsFunc(read.Tests, func(test sqltext.Test) bool {
		switch {
		case test.Optional || len(test.Values) == 0:
			return false
		case test.Operator == "=":
			origins := s.values.Origins(s.values.Bound(read, test.Values[0]), value.Deep)
			return slices.ContainsFunc(origins, value.Origin.Unstable)
		}
		since, seen := s.clockOffset(read, test.Values[0])
		return isRecency(test) && seen && since < 0 && -since <= repeatWindow
	})
}

// isRecency reports whether a test is of the form "column > moment".
func isRecency(test sqltext.Test) bool { return test.Operator == ">" || test.Operator == ">=" }

// Atomic reports whether a check holds its row locked until it has written, so that
// two runs at once cannot both pass.
func (c Check) Atomic(write Reached) bool {
	return c.Statement.Kind == sqltext.LockRows && (c.handle.begun || c.handle.someTx) && !write.inserts()
}

// creation returns the insert that a function makes, before a call, only for some
// results of a read of the same table:
//
//	row, err := find(id)
//	if errors.Is(err, sql.ErrNoRows) {
//		row, err = create(id)
func (s *Simulator) creation(f *value.Frame, read Reached, call ir.Instr) Reached {
	for later := range f.Func.All() {
		between := later.Op.IsCall() && read.Anchor().Dominates(later) && later.Precedes(call) && !later.Dominates(call)
		leads := func(e *ir.Edge) bool { return !s.Pays(e) && (s.acting.Edge(e) || ir.Is[catalog.Statement](e)) }
		if !between || !slices.ContainsFunc(later.Edges(), leads) {
			continue
		}
		for _, seen := range s.Actions(f, later) {
			if seen.inserts() && seen.Store == read.Store && gatedBy(later, read.Anchor()) {
				return seen
			}
		}
	}
	return Reached{}
}

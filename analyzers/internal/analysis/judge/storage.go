package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// reaches reports whether o is among what a call is given.
func (j *verdict) reaches(o value.Origin, f *value.Frame, call ir.Instr) bool {
	isIt := func(given value.Origin) bool { return given.Instr == o.Instr }
	return slices.ContainsFunc(call.Arguments(), func(arg ir.Instr) bool {
		return !catalog.IsContext(arg.Type()) &&
			slices.ContainsFunc(j.values.Trace(f, arg, nil, call, value.Deep), isIt)
	})
}

// madeOnce reports whether storage sees to it that no second run gets to Stripe
// with another value of o.
func (j *verdict) madeOnce(o value.Origin) bool {
	if o.Ingredient != payment.FreshRow {
		return j.storedByClaim(o)
	}
	claims := slices.ContainsFunc(j.claims, func(e guard.Event) bool { return e.Instr == o.Instr })
	// A row that is deleted after a timeout comes back with another ID.
	released := slices.ContainsFunc(j.out.Defences, func(d payment.Defence) bool {
		return d.Kind == payment.LeaseDefence && d.Site == o.Instr.Site()
	})
	return claims || !released && !j.uncommitted(o.Location) && j.guards.InsertsOnce(o.Location)
}

// rewritten returns o as an ingredient if it is read from a column to which the
// path gives another value on each run: before the call, or after a timeout.
func (j *verdict) rewritten(o value.Origin) value.Origin {
	if o.Kind != value.Stored || o.Column == nil {
		return o
	}
	if j.moves(o.Column) || j.guards.CountsFailures(o.Column, j.path.Steps(j.path.Trigger.Frame), j.asked(o)) {
		o.Kind, o.Ingredient = value.Ingredient, payment.MovingColumn
		return o
	}
	for _, write := range j.path.Writes {
		if write.Store == o.Column.Table && j.guards.ReadsNewRow(o, write) {
			o.Kind, o.Ingredient, o.Location = value.Ingredient, payment.FreshRow, write.Location
			break
		}
		if j.guards.Tallies(o, write) && !j.uncommitted(write.Location) && !j.guards.InsertsOnce(write.Location) {
			o.Kind, o.Ingredient, o.Column = value.Ingredient, payment.Attempt, &value.Column{
				Name: "a tally of " + write.Store,
			}
			break
		}
	}
	return o
}

// refetched returns the new values that a key holds by way of a row which the path
// inserts and then reads again:
//
//	id := create(order)
//	row := find(id)
//	params.SetIdempotencyKey(row.ID)
//
// Where a guard stops the repeat, recovery reads that same row, so there are none.
func (j *verdict) refetched(key carrier) (found []value.Origin) {
	isOfNewRow := func(o value.Origin) bool {
		return o.Kind == value.Stored && o.Column != nil &&
			slices.ContainsFunc(j.path.Writes, func(w guard.Reached) bool {
				return w.Store == o.Column.Table && w.Statement.Kind == sqltext.Insert
			})
	}
	if j.overall.stopsRepeat() != nil || !slices.ContainsFunc(key.origins, isOfNewRow) {
		return nil
	}
	for _, o := range j.onWitness().key.origins {
		if !isOfNewRow(o) || o.Frame.Detached() || !ir.Is[catalog.Statement](o.Instr.Library()) {
			continue
		}
		for _, sought := range j.askedFor(o.Location, o.Column, value.Deep) {
			if sought.Unstable() && !sought.Frame.Detached() {
				found = append(found, sought.Then(o.Trail))
			}
		}
	}
	return found
}

// asked returns what the path tests of the row that o is read from, in that read
// and in its guards.
func (j *verdict) asked(o value.Origin) (tests []sqltext.Test) {
	if read := o.Instr.Library(); ir.Is[catalog.Statement](read) {
		queries, _ := j.values.Queries(o.Context(), read)
		if len(queries) == 1 {
			tests = j.values.Bind(queries[0]).Tests
		}
	}
	for _, e := range j.path.History {
		if e.Kind == guard.Won && e.Action.Store == o.Column.Table {
			tests = slices.Concat(tests, e.Action.Statement.Tests)
		}
	}
	return tests
}

// moves reports whether the path, before the call and for good, sets a column from
// the clock, counts it up, or gives it a new value. column may be nil.
func (j *verdict) moves(column *value.Column) bool {
	return column != nil && slices.ContainsFunc(j.path.Writes, func(write guard.Reached) bool {
		return write.Store == column.Table && j.guards.Moves(write, column.Name) && !j.uncommitted(write.Location)
	})
}

// storedByClaim reports whether the claim that guards the call saves o, so that
// recovery can read it back.
func (j *verdict) storedByClaim(o value.Origin) bool {
	return (o.Ingredient == payment.Random || o.Ingredient == payment.Clock) &&
		slices.ContainsFunc(j.claims, func(e guard.Event) bool {
			return e.Frame.Depth >= o.Frame.Depth && j.sameDraw(o, e.Location) && j.reaches(o, e.Context(), e.Instr)
		})
}

// sameDraw reports whether o is made before l, and so not by another call of the
// same helper after it.
func (j *verdict) sameDraw(o value.Origin, l value.Location) bool {
	return o.Frame != l.Frame || o.Anchor() == l.Anchor() || o.Anchor().Precedes(l.Anchor())
}

// stored reports whether o is written to storage, for good, before the call.
func (j *verdict) stored(o value.Origin) bool {
	if o.Frame.Detached() {
		return false
	}
	for _, f := range j.path.Frames(o.Frame) {
		call := j.path.CallIn(f)
		for earlier := range f.Func.All() {
			if earlier.Op.IsCall() && earlier.Dominates(call) &&
				j.sameDraw(o, value.Location{Instr: earlier, Frame: f}) && j.saves(o, f, earlier) {
				return true
			}
		}
	}
	return false
}

// saves reports whether a call writes o to storage, outside the transactions
// around the payment.
func (j *verdict) saves(o value.Origin, f *value.Frame, call ir.Instr) bool {
	if j.uncommitted(value.Location{Instr: call, Frame: f}) {
		return false
	}
	return slices.ContainsFunc(j.guards.Actions(f, call), func(seen guard.Reached) bool {
		seen.Frame = f
		writes := seen.Effect == guard.Save || seen.Effect == guard.Upsert || seen.Kind&payment.Claim != 0
		return writes && (j.reaches(o, f, call) || j.reaches(o, seen.Context(), seen.Instr))
	})
}

// readBack reports whether o is only a key's first value: a read of storage decides
// that it is made and saved, and otherwise gives the key itself. It returns that read.
func (j *verdict) readBack(o value.Origin, key carrier) (value.Location, bool) {
	if o.Kind != value.Ingredient || o.Ingredient == payment.MovingColumn || o.Frame.Detached() {
		return value.Location{}, false
	}
	for f, made := range o.Calls() {
		for branch := range f.Func.Controls(made.Block()) {
			if err, failed := branch.Failure(); err.Valid() && !failed {
				continue // that a read has worked does not say that it found nothing
			}
			var read ir.Instr
			decided := branch.Test.DependsOn(func(in ir.Instr) bool {
				read = in
				return in.Op.IsCall() && j.fetches(f, in, key)
			})
			if !decided {
				continue
			}
			for call := range f.Func.All() {
				follows := call.Op.IsCall() && (call == made || made.Precedes(call))
				if follows && f.Func.Dominates(branch.To, call.Block()) && j.saves(o, f, call) {
					return value.Location{Instr: read, Frame: f}, true
				}
			}
		}
	}
	return value.Location{}, false
}

// fetches reports whether a call reads from storage something that the key may be.
func (j *verdict) fetches(f *value.Frame, call ir.Instr, key carrier) bool {
	yields := func(o value.Origin) bool {
		for frame, at := range o.Calls() {
			if frame == f {
				return o.Opaque() && at.Uses(call)
			}
		}
		return false
	}
	reads := func(seen guard.Reached) bool { return seen.Effect == guard.Read }
	return slices.ContainsFunc(key.origins, yields) && slices.ContainsFunc(j.guards.Actions(f, call), reads)
}

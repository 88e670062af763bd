package guard

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An operand is a part of a value that a guard is given.
type operand struct {
	value ir.Instr
	part  *ir.Path
	fresh bool // the statement makes it anew each time
}

// identities returns the ways in which two runs can collide on a guard. Each is a
// list of values on all of which they must agree.
func (s *Simulator) identities(a *Action) [][]operand {
	if ir.Is[catalog.Statement](a.Call) {
		return s.statementIdentities(a)
	}
	if ir.Is[catalog.Document](a.Call) {
		return a.documentKeys()
	}
	role, _ := ir.Role[catalog.Acquire](a.Call)
	if name := nameOf(a.Call, role.Name); name.Valid() {
		return [][]operand{{{value: name}}}
	}
	var each [][]operand
	if a.Call.Unseen && a.Kind == payment.Claim {
		for _, arg := range a.Call.Arguments() {
			if !catalog.IsContext(arg.Type()) && !catalog.IsTime(arg.Type()) && arg.Op != digest.Const {
				each = append(each, []operand{{value: arg}})
			}
		}
	}
	return each
}

func (s *Simulator) statementIdentities(a *Action) [][]operand {
	statement := a.Statement
	var all [][]operand
	for _, index := range a.Indexes {
		var columns []operand
		for _, name := range index.Columns {
			columns = append(columns, s.written(a, name))
		}
		all = append(all, columns)
	}
	if len(all) > 0 {
		return all
	}

	var values []operand
	for _, i := range statement.Identity {
		bound, _ := value.Bound(a.Call, sqltext.Expr{Index: i})
		values = append(values, operand{value: bound})
	}
	for _, name := range statement.Named {
		values = append(values, s.named(a, name))
	}
	if !statement.Guessed {
		return [][]operand{append(values, operand{fresh: statement.Generated})}
	}
	for _, v := range values { // any of them may be the unique one
		all = append(all, []operand{v})
	}
	if statement.Generated {
		all = append(all, []operand{{fresh: true}})
	}
	return all
}

// written returns what an insert puts in a column.
func (s *Simulator) written(a *Action, column string) operand {
	for _, w := range a.Statement.Writes {
		if w.Column != column {
			continue
		}
		o := operand{fresh: w.Value.Kind == sqltext.Generated || w.Value.Kind == sqltext.Clock}
		if w.Value.Kind == sqltext.Bound {
			o.value, o.part = value.Bound(a.Call, w.Value)
		}
		return o
	}
	return s.named(a, column)
}

// named returns the part of a record that a statement takes a column from.
func (s *Simulator) named(a *Action, column string) operand {
	record := a.Call.Operand(catalog.Last)
	if !record.Valid() || !s.isRecord(record) && record.Unboxed().Class != digest.Map {
		record = value.ModelOf(a.Call)
	}
	return operand{value: record, part: s.program.Path(ir.Selector{Kind: ir.ByColumn, Name: column}, nil)}
}

func (s *Simulator) isRecord(v ir.Instr) bool {
	bare := v.Unboxed()
	return (bare.Class == digest.Pointer || bare.Class == digest.Struct) && s.program.Owns(bare.Type())
}

// weighIdentity lowers the worth of a guard on which no two runs collide, and
// notes what it is taken on.
func (s *Simulator) weighIdentity(e Event, w *Worth) {
	if e.Action.unrefused() {
		w.Grade, w.Flaw = Void, "has no unique index to refuse it, so it succeeds every time"
		return
	}
	var spoiled value.Origin
	identities, collides := s.identities(e.Action), false
	for _, values := range identities {
		var origins []value.Origin
		fresh := false
		for _, o := range values {
			// Of a whole record, some other field may be the unique one.
			if fresh = fresh || o.fresh; o.value.Valid() && (o.part != nil || !s.isRecord(o.value)) {
				origins = append(origins, s.values.Trace(e.Context(), o.value, o.part, e.Instr, value.Deep)...)
			}
		}
		if i := slices.IndexFunc(origins, isUnstable); i >= 0 || fresh {
			if i >= 0 {
				spoiled = origins[i]
			}
			continue
		}
		collides = true
		if slices.ContainsFunc(origins, value.Origin.Doubtful) {
			w.Evidence, w.Doubt = payment.Unknown, "is taken on a value that could not be followed"
		}
		if slices.ContainsFunc(origins, isOfDelivery) {
			w.Subject = payment.OnDelivery
		}
	}
	switch {
	case collides || len(identities) == 0:
	case spoiled.Ingredient == payment.Clock && spoiled.Mode&value.Rounded != 0:
		// A name for this hour keeps out the other replicas, though not a later repeat.
		w.Grade, w.Flaw = Void, "is taken on the time of day, so a later repeat does not conflict with it"
		if e.Action.Kind&payment.Lock != 0 {
			w.Grade = Lock
		}
	case spoiled.Instr.Valid():
		w.Grade, w.Flaw = Void, "is taken on a value from "+spoiled.Name()+", so it never conflicts"
	default:
		w.Grade, w.Flaw = Void, "is taken on a value that is new each time, so it never conflicts"
	}
}

func isUnstable(o value.Origin) bool {
	return o.Kind == value.Ingredient && o.Ingredient.Unstable() && o.Mode&(value.Widened|value.Recorded) == 0
}

// isOfDelivery reports whether o names one sending of a request or message, and
// not what is being paid for.
func isOfDelivery(o value.Origin) bool {
	if o.Kind == value.Ingredient {
		return o.Ingredient == payment.MessageID
	}
	if last := o.Part.Last(); last.Kind == ir.ByField && last.Name == "ID" {
		_, message := ir.RoleOf[catalog.Message](o.Instr.Func.Program, last.Owner)
		return message
	}
	return strings.Contains(strings.ToLower(o.Entry()), "idempotency")
}

// InsertsOnce reports whether the insert at l can add its row only once, because a
// unique index on values that do not change refuses the second.
func (s *Simulator) InsertsOnce(l value.Location) bool {
	return !slices.ContainsFunc(s.actions(l.Context(), l.Instr.Library()), func(a *Action) bool {
		w := Worth{Grade: Claim}
		s.weighIdentity(Event{Location: l, Action: a}, &w)
		refused := a.Statement.Kind == sqltext.InsertOnce || len(a.Indexes) > 0
		return !refused || w.Grade == Void
	})
}

package guard

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An operand is a value that a guard is given.
type operand struct {
	value.Operand
	fresh bool // the statement makes it anew each time
}

// identities returns the ways in which two runs can collide on a guard. Each is a
// list of values on all of which they must agree.
func (s *Simulator) identities(e Event) [][]operand {
	a := e.Action
	if ir.Is[catalog.Statement](a.Call) {
		return s.statementIdentities(e)
	}
	given := func(v ir.Instr) []operand {
		return []operand{{Operand: value.Operand{Frame: e.Context(), At: e.Instr, Value: v}}}
	}
	if ir.Is[catalog.Document](a.Call) {
		return a.documentKeys(e.Context())
	}
	role, _ := ir.Role[catalog.Acquire](a.Call)
	if name := nameOf(a.Call, role.Name); name.Valid() {
		return [][]operand{given(name)}
	}
	var each [][]operand
	if a.Call.Unseen && a.Kind == payment.Claim {
		for _, arg := range a.Call.Arguments() {
			if !catalog.IsContext(arg.Type()) && !catalog.IsTime(arg.Type()) && arg.Op != digest.Const {
				each = append(each, given(arg))
			}
		}
	}
	return each
}

func (s *Simulator) statementIdentities(e Event) [][]operand {
	a, q := e.Action, s.Query(e.Location, e.Action)
	var all [][]operand
	for _, index := range a.Indexes {
		var columns []operand
		for _, name := range index.Columns {
			columns = append(columns, s.written(q, name))
		}
		all = append(all, columns)
	}
	// Code that expects a conflict in a table that was not read whole knows of another index.
	if len(all) > 0 && (!a.Table.Partial || !s.expectsConflict(e)) {
		return all
	}

	var values []operand
	for _, i := range a.Statement.Identity {
		bound := s.values.BoundAt(q, sqltext.PlaceholderAt(i))
		if isWhole := bound.Valid() && bound.Part == nil && s.values.IsRecord(bound.Value); !isWhole {
			values = append(values, operand{Operand: bound})
		}
	}
	for _, name := range a.Statement.Named {
		values = append(values, operand{Operand: s.values.FieldFor(q, name)})
	}
	if !a.Statement.Guessed {
		return append(all, append(values, operand{fresh: a.Statement.Generated}))
	}
	for _, v := range values { // any of them may be the unique one
		all = append(all, []operand{v})
	}
	if a.Statement.Generated {
		all = append(all, []operand{{fresh: true}})
	}
	return all
}

// expectsConflict reports whether the code around an insert allows for its losing.
func (s *Simulator) expectsConflict(e Event) bool {
	return e.Action.Statement.Kind == sqltext.InsertOnce ||
		slices.ContainsFunc(callsTo(e.Location), func(call ir.Instr) bool { return s.tells(call.Func) })
}

// keepsRecord reports whether an insert that never conflicts was not meant to: no code
// expects it to lose, and no column of its indexes is named as an idempotency key is.
// forOthers says that any conflict is expected of other callers: this one leaves an index
// NULL, or gives it the ID of a new row.
func (s *Simulator) keepsRecord(e Event, forOthers bool) bool {
	if e.Action.Statement.Kind != sqltext.Insert {
		return false
	}
	if s.expectsConflict(e) {
		return forOthers
	}
	return !slices.ContainsFunc(e.Action.Indexes, func(index schema.Index) bool {
		return slices.ContainsFunc(index.Columns, catalog.NamesKey)
	})
}

// written returns what an insert puts in a column.
func (s *Simulator) written(q *value.Query, column string) operand {
	x, named := q.Written(column)
	if i := slices.IndexFunc(q.Schema.Columns, func(c schema.Column) bool { return c.Name == column }); !named &&
		i >= 0 {
		if named = len(q.Writes) == len(q.Schema.Columns) && q.Writes[i].Column == ""; named {
			x = q.Writes[i].Value // it lists its values in the table's order
		}
	}
	switch {
	case !named:
		return operand{Operand: s.values.FieldFor(q, column)}
	case x.Kind == sqltext.Bound:
		return operand{Operand: s.values.Bound(q, x)}
	}
	return operand{fresh: x.Kind == sqltext.Generated || x.Kind == sqltext.Clock}
}

// weighIdentity lowers the worth of a guard on which no two runs collide, and
// notes what it is taken on.
func (s *Simulator) weighIdentity(e Event, w *Worth) {
	if e.Action.unrefused() && !e.Action.Statement.Checked {
		w.Grade, w.Flaw = Void, "has no unique index to refuse it, so it succeeds every time"
		return
	}
	var spoiled value.Origin
	ofNewRow := false
	identities, collides, nulls := s.identities(e), false, 0
	for n, values := range identities {
		var origins []value.Origin
		fresh, isNull := false, false
		for _, o := range values {
			// Of a whole record, some other field may be the unique one.
			if fresh = fresh || o.fresh; o.Valid() && (o.Part != nil || !s.values.IsRecord(o.Value)) {
				found := s.values.Origins(o.Operand, value.Deep)
				isNull = isNull || n < len(e.Action.Indexes) && e.Action.Indexes[n].IgnoresNull() && bindsNull(o, found)
				origins = append(origins, found...)
			}
		}
		ofNewRow = ofNewRow || slices.ContainsFunc(origins, func(o value.Origin) bool {
			return o.Unstable() && (o.Ingredient == payment.FreshRow || o.Took(value.Persisted))
		})
		if isNull {
			nulls++
			continue
		}
		isNew := func(o value.Origin) bool {
			return o.Unstable() || s.isJustCreated(o) || s.Tallies(o, Reached{e.Location, e.Action}) ||
				isGenerated(o) && !s.expectsConflict(e)
		}
		if i := slices.IndexFunc(origins, isNew); i >= 0 || fresh {
			if i >= 0 {
				spoiled = origins[i]
			}
			continue
		}
		if !collides && n < len(e.Action.Indexes) {
			w.Index = n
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
	case s.keepsRecord(e, ofNewRow || nulls > 0 && spoiled.Instr.Valid()):
		w.Grade = Void
	case nulls == len(identities):
		w.Grade, w.Flaw = Void, "leaves a column of its unique index NULL, so it never conflicts"
	case spoiled.Ingredient == payment.Clock && spoiled.Mode&value.Rounded != 0:
		// A name for this hour keeps out the other replicas, though not a later repeat.
		w.Grade, w.Flaw = Void, "is taken on the time of day, so a later repeat does not conflict with it"
		if e.Action.Kind&payment.Lock != 0 {
			w.Grade = Lock
		}
	case spoiled.Instr.Valid() && spoiled.Name() != "":
		w.Grade, w.Flaw = Void, "is taken on a value from "+spoiled.Name()+", so it never conflicts"
	default:
		w.Grade, w.Flaw = Void, "is taken on a value that is new each time, so it never conflicts"
	}
}

// bindsNull reports whether a value with the given origins is a nil pointer, or a
// struct such as sql.NullString{} that is left empty.
func bindsNull(o operand, origins []value.Origin) bool {
	class := o.Value.Unboxed().Class
	if o.Part != nil {
		class = o.Part.Last().Class
	}
	hasValue := func(o value.Origin) bool { return !o.IsEmpty() }
	return class >= digest.Struct && len(origins) > 0 && !slices.ContainsFunc(origins, hasValue)
}

// isGenerated reports whether o comes from a method such as ids.NewID(), of which only the name is seen.
func isGenerated(o value.Origin) bool {
	call := o.Instr.Library()
	return call != nil && call.Unseen && catalog.Generates(call.Symbol.Name())
}

// isJustCreated reports whether o is the ID of an object that the same run has created
// at Stripe with no key, so that a repeat has another.
func (s *Simulator) isJustCreated(o value.Origin) bool {
	call := o.Instr.Library()
	write, ok := ir.Role[catalog.Write](call)
	if !ok || write.Action != "create" || o.Frame.Detached() || o.Part.Length() != 1 || o.Part.Name != "ID" {
		return false
	}
	key := s.program.Fields(nil, catalog.ParamsField, catalog.KeyField)
	origins := s.values.Trace(o.Context(), call.Operand(catalog.Last), key, o.Instr, value.Deep|value.Presence)
	return !slices.ContainsFunc(origins, value.Origin.IsSet) || slices.ContainsFunc(origins, value.Origin.Unstable)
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

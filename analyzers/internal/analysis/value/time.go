package value

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Time is a moment, duration or number as a sum: so many times the clock, so
// many times some other moment, and a constant. Moments count nanoseconds.
type Time struct {
	Clock, Other, Offset float64
	Moves                bool    // the other moment is not the same on every run
	Column               *Column // that the other moment is read from, if any
}

func (a Time) plus(b Time, sign float64) Time {
	a.Clock, a.Other, a.Offset = a.Clock+sign*b.Clock, a.Other+sign*b.Other, a.Offset+sign*b.Offset
	a.Moves, a.Column = a.Moves || b.Moves, cmp.Or(a.Column, b.Column)
	return a
}

func (a Time) times(factor float64) Time {
	return Time{a.Clock * factor, a.Other * factor, a.Offset * factor, a.Moves, a.Column}
}

func (a Time) constant() bool { return a.Clock == 0 && a.Other == 0 }

// Time returns an operand as a sum, if the code shows it to be one.
func (t *Tracer) Time(o Operand) (Time, bool) {
	if !o.Valid() {
		return Time{}, false
	}
	return (&timeReader{tracer: t}).read(o)
}

// Comparison returns the sum that is negative when a test of times has a value.
func (t *Tracer) Comparison(f *Frame, test ir.Instr, holds bool) (Time, bool) {
	if !mayCompareTimes(test, true) {
		return Time{}, false
	}
	origins := t.Trace(f, test, nil, test, ByName)
	if len(origins) == 1 && origins[0].Kind == Made && origins[0].Instr.Is("!") {
		return t.Comparison(origins[0].Context(), origins[0].Instr.Arg(0), !holds)
	}
	if len(origins) != 1 || origins[0].Kind != Made || len(origins[0].Instr.Args) != 2 {
		return Time{}, false
	}
	test, f = origins[0].Instr, origins[0].Context()
	operator := catalog.TimeOperator(test.Symbol())
	if test.Op == digest.Compute {
		operator = strings.TrimSuffix(test.Text(), "=")
	}
	if operator != "<" && operator != ">" {
		return Time{}, false
	}
	left, leftOK := t.Time(Operand{Frame: f, At: test, Value: test.Arg(0)})
	right, rightOK := t.Time(Operand{Frame: f, At: test, Value: test.Arg(1)})
	if holds != (operator == "<") {
		left, right = right, left
	}
	return left.plus(right, -1), leftOK && rightOK
}

// mayCompareTimes spares a search for the many tests that have nothing to do with times.
func mayCompareTimes(test ir.Instr, orHelper bool) bool {
	return test.DependsThrough(func(in ir.Instr) bool {
		helps := func(e *ir.Edge) bool {
			compares := func(v ir.Instr) bool { return v.Class == digest.Bool && mayCompareTimes(v, false) }
			return e.Func != nil && e.Func.Any(compares)
		}
		isTime := catalog.IsTime(in.Type()) || catalog.IsDuration(in.Type())
		return isTime || orHelper && in == test && slices.ContainsFunc(in.Edges(), helps)
	}, func(in ir.Instr) bool { return in.Op == digest.Compute || in.Library() != nil })
}

type timeReader struct {
	tracer *Tracer
	open   []Origin // those whose operands are being read
}

func (r *timeReader) read(v Operand) (Time, bool) {
	origins := withoutZeros(r.tracer.Origins(v, ByName))
	if len(origins) == 1 {
		if sum, ok := r.origin(origins[0]); ok {
			return sum, true
		}
	}
	if v.Part != nil || !catalog.IsTime(v.Value.Unboxed().Type()) && !isUnixTime(origins) {
		return Time{}, false
	}
	other := Time{Other: 1}
	if isUnixTime(origins) {
		other.Other = 1 / float64(time.Second)
	}
	for _, o := range r.tracer.Origins(v, Deep) {
		other.Moves, other.Column = other.Moves || o.Ingredient.Unstable(), cmp.Or(other.Column, o.Column)
	}
	return other, true
}

// isUnixTime reports whether a number says when Stripe made an event or an object.
func isUnixTime(origins []Origin) bool {
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o Origin) bool {
		field := o.Part.Last()
		return field.Name != "Created" || !catalog.IsStripe(field.Owner.Package())
	})
}

// wrapped reads a driver's wrapper of a time or a duration, such as sql.NullTime{Time: t, Valid: true}.
func (r *timeReader) wrapped(o Origin) (Time, bool) {
	for _, field := range o.Instr.Users() {
		unit, ok := map[string]time.Duration{"Time": 1, "Microseconds": time.Microsecond}[field.Symbol().Name()]
		if store := storeTo(field); ok && store.Valid() {
			sum, ok := r.read(Operand{Frame: o.Context(), At: store, Value: store.Arg(1)})
			return sum.times(float64(unit)), ok
		}
	}
	return Time{}, false
}

// timeOperator says what an instruction does with times, as catalog.TimeOperator does.
func timeOperator(in ir.Instr) string {
	if in.Op == digest.Compute {
		return in.Text()
	}
	call := in.Library()
	if call != nil && len(call.Arguments()) <= 1 && catalog.IsTime(in.Type()) && call.Symbol.Name() == "Now" {
		return "now" // an injected clock, too
	}
	return catalog.TimeOperator(in.Symbol())
}

func (r *timeReader) origin(o Origin) (Time, bool) {
	in := o.Instr
	r.tracer.Solver.Spend(len(r.open))
	madeFromItself := func(outer Origin) bool { return outer.Instr == in && o.Context().Within(outer.Context()) }
	if slices.ContainsFunc(r.open, madeFromItself) {
		return Time{}, false
	}
	r.open = append(r.open, o)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	if in.Op == digest.Const {
		n, err := strconv.ParseFloat(in.Text(), 64)
		return Time{Offset: n}, err == nil
	}
	if in.Op == digest.Alloc && o.Kind == Made {
		return r.wrapped(o)
	}
	operator := timeOperator(in)
	ticks, counts := ir.Role[catalog.Ticks](in.Library())
	switch {
	case operator == "" && !counts || o.Part != nil:
		return Time{}, false
	case operator == "now":
		return Time{Clock: 1}, true
	}
	var terms [4]Time
	for i, arg := range in.Operands()[:min(len(in.Args), len(terms))] {
		var ok bool
		if terms[i], ok = r.read(Operand{Frame: o.Context(), At: in, Value: arg}); !ok {
			return Time{}, false
		}
	}
	x, y, now := terms[0], terms[1], Time{Clock: 1}
	switch {
	case counts:
		return x.times(1 / float64(ticks.Unit)), true
	case operator == "unix":
		return x.times(float64(time.Second)), true
	case operator == "date":
		days := 365*y.Offset + 30*terms[2].Offset + terms[3].Offset
		return x.plus(Time{Offset: days * float64(day)}, 1), true
	case operator == "/" && y.constant() && y.Offset != 0:
		return x.times(1 / y.Offset), true
	case operator == "now-":
		return now.plus(x, -1), true
	case operator == "-now":
		return x.plus(now, -1), true
	case operator == "=":
		return x, true
	case operator == "+":
		return x.plus(y, 1), true
	case operator == "-" && len(in.Args) == 1:
		return x.times(-1), true
	case operator == "-":
		return x.plus(y, -1), true
	case operator == "*" && x.constant() && y.constant():
		return x.times(y.Offset), true
	}
	return Time{}, false
}

package value

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Time is a moment, duration or number as a sum: so many times the clock, so
// many times some other moment, and a constant. Moments count nanoseconds.
type Time struct {
	Clock, Other, Offset float64
	Moves                bool // the other moment is not the same on every run
}

func (a Time) plus(b Time, sign float64) Time {
	return Time{a.Clock + sign*b.Clock, a.Other + sign*b.Other, a.Offset + sign*b.Offset, a.Moves || b.Moves}
}

func (a Time) times(factor float64) Time {
	return Time{a.Clock * factor, a.Other * factor, a.Offset * factor, a.Moves}
}

func (a Time) constant() bool { return a.Clock == 0 && a.Other == 0 }

// maxTimeTerms bounds the operations of one Time. A longer sum is not read, so a
// lease that long is taken for a claim, as is any whose term the code does not show.
const maxTimeTerms = 64

// Time returns v as a sum, if the code shows it to be one.
func (t *Tracer) Time(f *Frame, v, at ir.Instr) (Time, bool) {
	if !v.Valid() {
		return Time{}, false
	}
	return (&timeReader{tracer: t}).read(f, v, at)
}

// Comparison returns the sum that is negative when a test of times has a value.
func (t *Tracer) Comparison(f *Frame, test ir.Instr, holds bool) (Time, bool) {
	if !mayCompareTimes(test, true) {
		return Time{}, false
	}
	origins := t.Trace(f, test, nil, test, ByName)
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
	left, leftOK := t.Time(f, test.Arg(0), test)
	right, rightOK := t.Time(f, test.Arg(1), test)
	if holds != (operator == "<") {
		left, right = right, left
	}
	return left.plus(right, -1), leftOK && rightOK
}

// mayCompareTimes spares a search for the many tests that have nothing to do with times.
func mayCompareTimes(test ir.Instr, orHelper bool) bool {
	return test.DependsThrough(func(in ir.Instr) bool {
		helps := func(e *ir.Edge) bool {
			return e.Func != nil && e.Func.Any(func(v ir.Instr) bool { return v.Class == digest.Bool && mayCompareTimes(v, false) })
		}
		return catalog.IsTime(in.Type()) || catalog.IsDuration(in.Type()) || orHelper && in == test && slices.ContainsFunc(in.Edges(), helps)
	}, func(in ir.Instr) bool { return in.Op == digest.Compute || in.Library() != nil })
}

type timeReader struct {
	tracer *Tracer
	terms  int
}

func (r *timeReader) read(f *Frame, v, at ir.Instr) (Time, bool) {
	if r.terms++; r.terms > maxTimeTerms {
		return Time{}, false
	}
	origins := withoutZeros(r.tracer.Trace(f, v, nil, at, ByName))
	if len(origins) == 1 {
		if sum, ok := r.origin(origins[0]); ok {
			return sum, true
		}
	}
	if !catalog.IsTime(v.Unboxed().Type()) {
		return Time{}, false
	}
	moves := slices.ContainsFunc(r.tracer.Trace(f, v, nil, at, Deep), func(o Origin) bool { return o.Ingredient.Unstable() })
	return Time{Other: 1, Moves: moves}, true
}

func (r *timeReader) origin(o Origin) (Time, bool) {
	in := o.Instr
	if in.Op == digest.Const {
		n, err := strconv.ParseFloat(in.Text(), 64)
		return Time{Offset: n}, err == nil
	}
	operator := catalog.TimeOperator(in.Symbol())
	if in.Op == digest.Compute {
		operator = in.Text()
	}
	ticks, counts := ir.Role[catalog.Ticks](in.Library())
	if operator == "" && !counts || o.Part != nil {
		return Time{}, false
	}
	operands := []Time{{}, {}}
	for i, arg := range in.Operands()[:min(len(in.Args), 2)] {
		var ok bool
		if operands[i], ok = r.read(o.Context(), arg, in); !ok {
			return Time{}, false
		}
	}
	x, y, now := operands[0], operands[1], Time{Clock: 1}
	switch {
	case counts:
		return x.times(1 / float64(ticks.Unit)), true
	case operator == "now":
		return now, true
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

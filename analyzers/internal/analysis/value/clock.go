package value

import (
	"regexp"
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

const day = 24 * time.Hour

// timeOfDay matches the hour, minute, second and fraction of Go's time layouts.
var timeOfDay = regexp.MustCompile(`15|3|4|05|5|[.,]000|[.,]999|PM|pm`)

// timed notes when e leaves nothing of a time that is finer than a day.
func (s *search) timed(e *ir.Edge, g goal) goal {
	if role, ok := ir.Role[catalog.Ticks](e); ok {
		if g.divisor > 0 {
			g.mode |= Rounded
		}
		if g.divisor >= int64(day/role.Unit) {
			g.mode |= coarse
		}
		g.divisor = 0
	}
	if g.divisor >= int64(day) { // a Duration, divided by another
		g.mode |= coarse
	}
	role, ok := ir.Role[catalog.Calendar](e)
	if !ok {
		return g
	}
	g.mode |= Rounded
	// A layout or span that is not visible is given the benefit of the doubt.
	fine := func(o catalog.Operand, finer func(ir.Instr) bool) bool {
		return slices.ContainsFunc(s.tracer.Trace(s.frame, e.Operand(o), nil, e.Site, 0), func(o Origin) bool {
			return o.Kind == Literal && finer(o.Instr)
		})
	}
	if !fine(role.Layout, func(layout ir.Instr) bool { return timeOfDay.MatchString(layout.Text()) }) &&
		!fine(role.Span, func(span ir.Instr) bool { n, _ := span.Int(); return n < int64(day) }) {
		g.mode |= coarse
	}
	return g
}

// cutsToDate reports whether call formats a time whose first n bytes are only a date.
func cutsToDate(call *ir.Edge, n int) bool {
	role, _ := ir.Role[catalog.Calendar](call)
	layout := call.Operand(role.Layout)
	return layout.Valid() && layout.Op == digest.Const && 0 < n && n < len(layout.Text()) &&
		!timeOfDay.MatchString(layout.Text()[:n])
}

// division matches x / n and x - x%n, for a positive constant n.
func division(v ir.Instr) (x ir.Instr, n int64, ok bool) {
	if v.Is("-") && len(v.Args) == 2 && v.Arg(1).Is("%") && v.Arg(1).Arg(0) == v.Arg(0) {
		v = v.Arg(1)
	} else if !v.Is("/") {
		return x, 0, false
	}
	n, ok = v.Arg(1).Int()
	return v.Arg(0), n, ok && n > 0
}

package value

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// recorded follows a call whose result a workflow engine keeps in its history, as in
//
//	key := fmt.Sprint(order, workflow.Now(ctx).UnixNano())
//
// and reports whether e is one. What it is made from is marked as Recorded.
func (s *search) recorded(e *ir.Edge, g goal) bool {
	if e.Kind == ir.Callback {
		role, _ := ir.Role[catalog.Recorded](e.Runner)
		if role.Func != 0 && g.mode&Deep != 0 {
			s.descend(e, query{value: returned}, g.with(Recorded|filled), s.follow)
			return true
		}
		return false
	}
	role, ok := ir.Role[catalog.Recorded](e)
	if !ok || role.Func != 0 || g.mode&Deep == 0 {
		return false
	}
	s.ingredient(role.Kind, e.Site, g.with(Recorded))
	return true
}

// recordedField is recorded for a field.
func (s *search) recordedField(field ir.Instr, g goal) bool {
	role, ok := ir.RoleOf[catalog.Recorded](s.program, field.Symbol())
	if ok {
		s.ingredient(role.Kind, field, g.with(Recorded))
	}
	return ok
}

// PerStep reports whether o names the step of a workflow that is running.
func (o Origin) PerStep() bool {
	role, _ := ir.RoleOf[catalog.Recorded](o.Instr.Func.Program, o.Instr.Symbol())
	return role.PerStep
}

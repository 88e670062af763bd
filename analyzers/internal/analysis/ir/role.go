package ir

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// RoleOf returns the role of type R that the catalog gives a symbol.
func RoleOf[R catalog.Role](p *Program, s digest.Symbol) (R, bool) { return pick[R](p.rolesOf(s)) }

func (p *Program) rolesOf(s digest.Symbol) []catalog.Role {
	roles, ok := p.roles[s]
	if !ok {
		if roles = p.Catalog.Roles(s); len(roles) == 0 {
			roles = p.entRoles(s)
		}
		p.roles[s] = roles
	}
	return roles
}

func pick[R catalog.Role](roles []catalog.Role) (found R, ok bool) {
	for _, role := range roles {
		if found, ok = role.(R); ok {
			break
		}
	}
	return found, ok
}

// Role returns what the catalog knows of the function that e calls. e may be nil.
func Role[R catalog.Role](e *Edge) (R, bool) {
	if e == nil || e.Func != nil {
		return pick[R](nil)
	}
	if e.roles == nil {
		p := e.Site.Func.Program
		roles := slices.Clip(p.rolesOf(e.Symbol))
		if e.Unseen && !p.Broken(e.Symbol) {
			if named, ok := p.Catalog.NamedOn(e.Symbol.Owner().Name(), e.Symbol.Name()); ok {
				roles = append(roles, named)
			}
		}
		e.roles = &roles
	}
	return pick[R](*e.roles)
}

// Is reports whether the function that e calls has the role R.
func Is[R catalog.Role](e *Edge) bool {
	_, ok := Role[R](e)
	return ok
}

// IsWrite reports whether e may write to Stripe.
func IsWrite(e *Edge) bool { return Is[catalog.Write](e) || Is[catalog.Raw](e) }

// Wrapped returns the HTTP handler that a library's middleware is given and
// returns in its own wrapping, or none. e may be nil. The wrapping is taken to
// call it once.
func (e *Edge) Wrapped() Instr {
	if e == nil || e.Site.Type() != catalog.HandlerType || e.Unseen && e.Site.Op != digest.Apply ||
		Is[catalog.Route](e) {
		return Instr{}
	}
	for _, arg := range e.Arguments() {
		if arg.Type() == catalog.HandlerType {
			return arg
		}
	}
	return Instr{}
}

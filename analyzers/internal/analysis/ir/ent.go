package ir

import (
	"go/token"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// The builders that ent generates lie in the user's module, but are treated as a
// library: they get roles, and their bodies are read only for the names of their
// tables and columns. Following them would lose the statement among hooks and
// reflection, and would tie every table to every other through its edges.

// Modelled reports whether fn is generated code for which a role speaks in place of its body.
func (p *Program) Modelled(fn *Func) bool {
	if len(fn.pkg.Generated) == 0 {
		return false
	}
	_, inspects := RoleOf[catalog.Duplicate](p, fn.Symbol) // its body still says that nil is no violation
	return len(p.rolesOf(fn.Symbol)) > 0 && !inspects && len(p.Catalog.Roles(fn.Symbol)) == 0
}

func isEnt(pkg *digest.Package) bool {
	return len(pkg.Generated) > 0 && slices.Contains(pkg.Imports, catalog.EntGraph)
}

// entRoles returns the roles of s, if ent generated it.
func (p *Program) entRoles(s digest.Symbol) []catalog.Role {
	path, owner, name := s.Split()
	pkg, fn := p.packages[path], p.funcs[s]
	if pkg == nil || len(pkg.Generated) == 0 || fn != nil && !p.generated[fn.Position().File] {
		return nil
	}
	if fn != nil && owner == "" && slices.Contains(pkg.Imports, catalog.EntSQL) {
		if clause, ok := entPredicate(fn); ok {
			return []catalog.Role{clause}
		}
	}
	if !isEnt(pkg) {
		return nil
	}
	if roles := catalog.EntRoles(owner, name); roles != nil || fn == nil {
		return roles
	}
	if strings.HasSuffix(owner, "Query") && !token.IsExported(name) {
		// The insides of a query that has no role, such as a page.
		return []catalog.Role{catalog.External{}}
	}
	entity, builder := p.entBuilder(s.Owner())
	if entity == nil || !token.IsExported(name) {
		return nil
	}
	chains := fn.Any(func(ret Instr) bool {
		if ret.Op != digest.Return || len(ret.Args) != 1 {
			return false
		}
		made, kind := p.entBuilder(ret.Arg(0).Type())
		return made != nil && kind != ""
	})
	if role := entity.Role(builder, name, chains); role != nil {
		return []catalog.Role{role}
	}
	return nil
}

func entPredicate(fn *Func) (catalog.Clause, bool) {
	calls := slices.Collect(fn.Each(digest.Call))
	if len(calls) != 1 || len(calls[0].Args) == 0 {
		return catalog.Clause{}, false
	}
	return catalog.EntPredicate(calls[0].Symbol(), calls[0].Arg(0).Text())
}

// entBuilder returns the entity that a type is a builder of, or nil, and which builder it is.
func (p *Program) entBuilder(t digest.Symbol) (*catalog.Entity, string) {
	for _, builder := range catalog.EntBuilders() {
		name, ok := strings.CutSuffix(string(t), builder)
		spec := p.funcs[digest.Symbol(name+"Create").Member("createSpec")]
		if !ok || spec == nil {
			continue
		}
		if p.entities[spec] == nil {
			entity := readEntity(spec)
			entity.OnCreate = entDefaults(entity, p.funcs[digest.Symbol(name+"Create").Member("defaults")])
			entity.OnUpdate = entDefaults(entity, p.funcs[digest.Symbol(name+"Update").Member("defaults")])
			p.entities[spec] = entity
		}
		return p.entities[spec], builder
	}
	return nil, ""
}

// readEntity reads a createSpec method. It names its table first, and each column
// after it has asked the mutation for the value:
//
//	_spec := sqlgraph.NewCreateSpec("tolls", ...)
//	if value, ok := c.mutation.OrderID(); ok {
//		_spec.SetField("order_id", field.TypeString, value)
//	}
//	if nodes := c.mutation.UserIDs(); len(nodes) > 0 {
//		edge := &sqlgraph.EdgeSpec{Table: "tolls", Columns: []string{"user_tolls"}, ...}
func readEntity(spec *Func) *catalog.Entity {
	entity := &catalog.Entity{Columns: map[string]string{"ID": "id"}}
	var asked string
	for in := range spec.All() {
		if in.Op == digest.Call && strings.HasSuffix(string(in.Symbol().Owner()), "Mutation") {
			asked = in.Symbol().Name()
		}
		i := slices.IndexFunc(in.Operands(), func(v Instr) bool {
			return v.Op == digest.Const && v.Class == digest.Text
		})
		switch {
		case i < 0, in.Symbol().Name() == "NewFieldSpec":
		case entity.Table == "":
			entity.Table = in.Arg(i).Text()
		case asked == "" || asked == "ID":
		case in.Op == digest.Store && in.Arg(0).Op == digest.Field && in.Arg(0).Symbol().Name() == "Table":
			if in.Arg(i).Text() != entity.Table { // the edge is kept in another table
				asked = ""
			}
		default:
			entity.Columns[asked] = in.Arg(i).Text()
			if edge, ok := strings.CutSuffix(asked, "IDs"); ok {
				entity.Columns[edge], entity.Columns[edge+"ID"] = in.Arg(i).Text(), in.Arg(i).Text()
			}
			asked = ""
		}
	}
	return entity
}

// entDefaults reads a defaults method, which may be nil, for the values that it
// gets from functions. Those are taken for the clock or for new IDs.
//
//	v := toll.DefaultID()
//	c.mutation.SetID(v)
func entDefaults(entity *catalog.Entity, defaults *Func) []string {
	if defaults == nil {
		return nil
	}
	var all []string
	for call := range defaults.Each(digest.Call) {
		column := entity.Columns[strings.TrimPrefix(call.Symbol().Name(), "Set")]
		switch {
		case column == "" || len(call.Args) != 2 || call.Arg(1).Op != digest.Apply:
		case catalog.IsTime(call.Arg(1).Type()):
			all = append(all, column+" = now()")
		default:
			all = append(all, column+" = gen_random_uuid()")
		}
	}
	return all
}

package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// destinations returns where a scan writes, whether they come one by one or in a list.
func destinations(e *ir.Edge, role catalog.Read) []ir.Instr {
	into := e.From(role.Into)
	if len(into) > 0 && into[0].Op == digest.List {
		return into[0].Operands()
	}
	if len(into) == 1 {
		if listed := literalElements(into[0]); len(listed) > 0 {
			return listed
		}
	}
	return into
}

// literalElements returns the elements of a literal such as []any{&a, &b}, if v is one.
func literalElements(v ir.Instr) []ir.Instr {
	if v.Op != digest.Same || v.Class != digest.Slice || v.Arg(0).Op != digest.Alloc {
		return nil
	}
	var elements []ir.Instr
	for _, element := range v.Arg(0).Users() {
		if store := storeTo(element); element.Op == digest.Element && store.Valid() {
			elements = append(elements, store.Arg(1))
		}
	}
	return elements
}

// scannedThrough deals with a helper that lists the fields of a record for a scan:
//
//	row.Scan(fields(&order)...)
//
// It reports whether the part of the parameter is among them.
func (s *search) scannedThrough(helper *ir.Edge, param int, part *ir.Path, g goal) bool {
	if helper.Site.Class != digest.Slice || helper.Site.Type() != "" {
		return false
	}
	users := helper.Site.Users()
	if len(users) == 1 && users[0].Op == digest.Append && users[0].Arg(0) == helper.Site {
		users = users[0].Users()
	}
	if len(users) != 1 {
		return false
	}
	scan := users[0]
	for _, e := range scan.Edges() {
		role, _ := ir.Role[catalog.Read](e)
		if position := listedAt(helper.Func, param, part); role.Into != 0 && position >= 0 {
			rows := e.Operand(max(role.From, catalog.Receiver))
			s.follow(rows, g.with(filled).when(scan).part(s.pickColumn(nil, position)))
			return true
		}
	}
	return false
}

// listedAt returns where the list that fn returns has the address of a part of a parameter, or -1.
func listedAt(fn *ir.Func, param int, part *ir.Path) int {
	for ret := range fn.Each(digest.Return) {
		return slices.IndexFunc(literalElements(ret.Arg(0)), func(element ir.Instr) bool {
			root, path := element.Place()
			overlap, ok := ir.Overlaps(path, part)
			return root.Op == digest.Param && int(root.Index) == param && ok && overlap.Covers
		})
	}
	return -1
}

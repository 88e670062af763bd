package value

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// pickedHeader is namedEntry for a header that is picked from a list by its name:
//
//	if string(h.Key) == "x-retry-count" {
//		return h.Value
func (s *search) pickedHeader(field ir.Instr, g goal) bool {
	role, ok := ir.RoleOf[catalog.Named](s.program, field.Symbol())
	if !ok {
		return false
	}
	isName := func(in ir.Instr) bool {
		return in.Op == digest.Field && in.Symbol() == field.Symbol().Owner().Member(role.By)
	}
	for branch := range field.Func.Controls(field.Block()) {
		test := branch.Test
		if len(test.Args) != 2 || branch.Holds == test.Is("!=") {
			continue
		}
		for i, wanted := range test.Operands() {
			if test.Arg(1 - i).DependsOn(isName) {
				name, known := s.entry(wanted, test)
				return known && s.namedEntry(field, name, g)
			}
		}
	}
	return false
}

// tellsAttempt reports whether a flag is a library's own, and says that work is being done again.
func tellsAttempt(flag ir.Instr) bool {
	if flag.Op == digest.Load {
		flag = flag.Arg(0)
	}
	_, ok := ir.RoleOf[catalog.Source](flag.Func.Program, flag.Symbol())
	return ok && flag.Class == digest.Bool
}

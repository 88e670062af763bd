package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// accumulated reports map order if in adds to a value that outlives a pass of a
// loop over a map.
func (s *search) accumulated(in, into ir.Instr, g goal) {
	if g.mode&(Deep|sorted) != Deep {
		return
	}
	root, _ := into.Source()
	for _, loop := range in.Loops() {
		if loop.Contains(root) && (root.Op != digest.Phi || root.Block() != loop.Head) {
			continue
		}
		for next := range in.Func.In(loop.Head) {
			if next.Op == digest.Next && next.Arg(0).Class == digest.Map {
				s.ingredient(payment.MapOrder, next, g)
			}
		}
	}
}

func (s *search) computed(v ir.Instr, g goal) {
	if g.mode&Derived == 0 {
		s.emit(Made, v, g.part(nil))
	}
	if g.mode&Deep == 0 || v.Class == digest.Bool {
		return
	}
	if v.Is("len") {
		s.emit(Outside, v, g.derived(v))
		return
	}
	g = g.derived(v)
	operands := v.Operands()
	if v.Class == digest.Text {
		for _, operand := range operands {
			if carries(operand, v) {
				s.accumulated(v, operand, g)
			}
		}
		if grown := v.Arg(0); carries(grown, v) && (grown.Op == digest.Phi || grown.Arg(0).Op == digest.Free) {
			s.emit(Counter, v, g)
		}
	} else if counts(v) {
		s.emit(Counter, v, g)
	}
	if dividend, by, ok := division(v); ok {
		const limit = 1 << 55 // far more than a day of nanoseconds
		operands, g.divisor = []ir.Instr{dividend}, min(by, limit/max(g.divisor, 1))*max(g.divisor, 1)
		if len(v.Loops()) > 0 && carries(dividend, v) {
			g.divisor = 0
		}
	}
	for _, operand := range operands {
		s.follow(operand, g)
	}
}

// counts reports whether v steps a variable by a constant. A parameter is such a
// variable if its function recurses, which is for the caller to find out.
func counts(v ir.Instr) bool {
	if !v.Is("+", "-") || len(v.Args) != 2 || v.Arg(1).Op != digest.Const {
		return false
	}
	return v.Arg(0).Op == digest.Param || carries(v.Arg(0), v)
}

// carries reports whether v, which is computed from operand, becomes operand's
// next value.
func carries(operand, v ir.Instr) bool {
	seen := map[ir.Instr]bool{}
	var reaches func(ir.Instr) bool
	reaches = func(from ir.Instr) bool {
		if seen[from] {
			return false
		}
		seen[from] = true
		return slices.ContainsFunc(from.Users(), func(user ir.Instr) bool {
			if user.Op == digest.Store {
				return operand.Op == digest.Load && user.Arg(0).SameSource(operand)
			}
			return user == operand || (user.Op == digest.Phi || user.Class == digest.Text && user.Is("+")) && reaches(user)
		})
	}
	return (operand.Op == digest.Phi && len(v.Loops()) > 0 || operand.Op == digest.Load) && reaches(v)
}

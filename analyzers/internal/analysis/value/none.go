package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// answersNone reports whether one of several returns tells its caller that there is
// no record, so that an empty part of it is not what the caller goes on with:
//
//	return Payment{}, false, nil
//	return nil, nil
//	return outcome{state: taken}, nil // and not outcome{state: fresh, payment: p}
//
// The caller is taken to heed the answer, which errs towards silence.
func (s *search) answersNone(ret ir.Instr, index int, part *ir.Path) bool {
	if len(slices.Collect(ret.Func.Each(digest.Return))) < 2 {
		return false
	}
	isOwnField := func(p *ir.Path) bool { return p != nil && p.Kind == ir.ByField && s.program.Owns(p.Owner) }
	if !ret.Arg(index).IsZero() {
		return isOwnField(part) && isOwnField(part.Rest) && setsTag(ret.Arg(index))
	}
	flagged := slices.ContainsFunc(ret.Operands(), func(other ir.Instr) bool {
		return other != ret.Arg(index) && other.Op == digest.Const && other.Class != digest.Error
	})
	return flagged || isOwnField(part)
}

// setsTag reports whether v is a struct literal that sets a field to a constant.
func setsTag(v ir.Instr) bool {
	literal, _ := v.Source()
	return literal.Op == digest.Alloc && slices.ContainsFunc(literal.Users(), func(field ir.Instr) bool {
		return field.Op == digest.Field && slices.ContainsFunc(field.Users(), func(store ir.Instr) bool {
			return store.Op == digest.Store && store.Arg(1).Op == digest.Const
		})
	})
}

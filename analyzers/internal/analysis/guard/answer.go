package guard

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// answered adds what a library call's results must be, given its arguments.
func answered(e *ir.Edge, before, after facts) facts {
	call := e.Site
	if role, ok := ir.Role[catalog.Read](e); ok {
		if from := e.Operand(max(role.From, catalog.Receiver)); from.Valid() {
			if f := carried(before, from); f.verdict != undecided {
				return after.told(call, f, role.Answer, e.From(role.Into))
			}
		}
		return after
	}
	if role, ok := ir.Role[catalog.Status](e); ok {
		return after.set(call, before.status(e, role))
	}
	if role, ok := ir.Role[catalog.Inspect](e); ok {
		return inspected(e, before.of(e.Operand(role.Error)), before, after)
	}
	if call.Class != digest.Error {
		return after
	}
	var errs []fact
	named := false
	for _, arg := range e.Arguments() {
		if f := before.of(arg); f.verdict != undecided { // a scanner that the catalog lacks
			return after.set(call, f.read(catalog.OneRow, digest.Error))
		} else if arg.Unboxed().Class == digest.Error || arg.Class == digest.Slice && len(e.Site.Args) == 1 {
			errs = append(errs, cmp.Or(f, before.of(arg.Unboxed())))
		}
		named = named || arg.Op == digest.Const && arg.Class == digest.Text
	}
	is := func(t truth) func(fact) bool { return func(f fact) bool { return f.truth == t } }
	switch {
	case ir.Is[catalog.Fail](e), slices.ContainsFunc(errs, is(nonzero)):
		return after.set(call, wrapping(errs))
	case len(errs) > 0 && !slices.ContainsFunc(errs, is(unknown)):
		return after.set(call, fact{truth: zero})
	case len(errs) == 0 && named && constructs(e):
		return after.set(call, fact{truth: nonzero})
	}
	return after
}

// findsNoRows reports whether e, which may be nil, goes through the rows of a guard
// that was not won.
func findsNoRows(e *ir.Edge, fs facts) bool {
	role, _ := ir.Role[catalog.Read](e)
	return role.Answer == catalog.Rows && carried(fs, e.Operand(max(role.From, catalog.Receiver))).verdict > won
}

// carried returns the verdict that v, or the struct that it is embedded in, carries.
func carried(fs facts, v ir.Instr) fact {
	f := fs.at(slotOf(v))
	return fact{verdict: f.verdict, flag: f.flag}
}

// constructs guesses that a function which makes an error from a message, and
// whose result is only returned, never returns nil.
func constructs(e *ir.Edge) bool {
	return !e.Receiver().Valid() && !ir.Is[catalog.External](e) &&
		!slices.ContainsFunc(e.Arguments(), func(arg ir.Instr) bool { return catalog.IsContext(arg.Type()) }) &&
		!slices.ContainsFunc(e.Site.Users(), func(user ir.Instr) bool { return user.Op == digest.Compute })
}

// tells reports whether fn, or a function that it hands an error to, tells a
// unique violation from other errors.
func (s *Simulator) tells(fn *ir.Func) bool {
	told, ok := s.telling[fn]
	if ok {
		return told
	}
	s.telling[fn] = false
	for in := range fn.All() {
		_, bySymbol := ir.RoleOf[catalog.Duplicate](s.program, in.Symbol())
		_, byType := ir.RoleOf[catalog.Duplicate](s.program, in.Type())
		told = bySymbol || byType || in.Op == digest.Const && s.program.Catalog.DuplicateCode(in.Text())
		if !told && in.Op.IsCall() && slices.ContainsFunc(in.Operands(), func(arg ir.Instr) bool {
			return arg.Class == digest.Error
		}) {
			told = slices.ContainsFunc(in.Edges(), func(e *ir.Edge) bool { return e.Func != nil && s.tells(e.Func) })
		}
		if told {
			s.telling[fn] = true
			break
		}
	}
	return told
}

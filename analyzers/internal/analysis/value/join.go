package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A text reads the same whether it is joined with +, from a list or in a buffer.
// The last two are spelled only where the code shows the order of their parts.

// joined spells a call such as
//
//	strings.Join([]string{"order", id}, "/")
//
// It returns nil if the list is not written out in one place.
func (s *speller) joined(o Origin, call *ir.Edge) []Text {
	args := call.Arguments()
	lists := s.tracer.Trace(o.Context(), args[0], nil, o.Instr, ByName)
	if len(lists) != 1 || lists[0].Kind != Made {
		return nil
	}
	list, texts := lists[0], []Text{nil}
	elements := elementsOf(list.Instr)
	for i, element := range elements {
		if i > 0 {
			texts = concat(texts, s.operand(o, args[1]), o)
		}
		texts = concat(texts, s.operandAt(list, element.value, element.at), o)
	}
	if len(elements) == 0 {
		return nil
	}
	return texts
}

// An element is a value in a list, and the instruction that puts it there.
type element struct{ value, at ir.Instr }

// elementsOf returns the elements of a variadic call's list or of a slice literal.
func elementsOf(list ir.Instr) []element {
	var all []element
	if list.Op == digest.List {
		for _, v := range list.Operands() {
			all = append(all, element{v, list})
		}
		return all
	}
	for _, slot := range list.Users() {
		if slot.Op != digest.Element {
			continue
		}
		index, ok := slot.Arg(1).Int()
		users := slot.Users()
		if !ok || int(index) != len(all) || len(users) != 1 || users[0].Op != digest.Store {
			return nil
		}
		all = append(all, element{users[0].Arg(1), users[0]})
	}
	return all
}

// Written returns what its function writes to the receiver of the call o before
// it, as to a buffer or a hash. It returns nil unless each write runs exactly once.
func (t *Tracer) Written(o Origin) []Text { return (&speller{tracer: t}).written(o) }

func (s *speller) written(o Origin) []Text {
	var texts []Text
	for _, use := range usesOf(o.Instr.Library().Receiver()) {
		if use == o.Instr || !use.Precedes(o.Instr) {
			continue
		}
		call := use.Library()
		if call == nil || !use.Dominates(o.Instr) || !use.InLoopsOf(o.Instr) {
			return nil
		}
		at := o
		at.Instr = use
		if more := s.write(at, call); more != nil {
			if texts == nil {
				texts = []Text{nil}
			}
			texts = concat(texts, more, o)
		}
	}
	return texts
}

// write returns what a call adds to a buffer, or nil.
func (s *speller) write(o Origin, call *ir.Edge) []Text {
	if role, ok := ir.Role[catalog.Print](call); ok {
		return s.printed(o, call, role)
	}
	if !catalog.WritesText(call.Symbol) {
		return nil
	}
	text := call.Operand(catalog.Last)
	if code, ok := text.Int(); ok && catalog.WritesRune(call.Symbol) {
		return []Text{{{Literal: string(rune(code))}}}
	}
	return s.operand(o, text)
}

// usesOf returns the instructions that use v, under any type, in the order of the code.
func usesOf(v ir.Instr) []ir.Instr {
	var uses []ir.Instr
	for _, user := range v.Users() {
		if user.Op == digest.Box || user.Op == digest.Same {
			uses = append(uses, usesOf(user)...)
		} else {
			uses = append(uses, user)
		}
	}
	slices.SortFunc(uses, func(a, b ir.Instr) int { return int(a.Ref - b.Ref) })
	return uses
}

package value

import (
	"math"
	"slices"
	"strconv"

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
// It returns nil for a list with no visible end, as one that is appended to or comes from outside.
func (s *speller) joined(o Origin, call *ir.Edge) []Text {
	list, separator := call.Arguments()[0], call.Arguments()[1]
	at := func(i int) []Origin {
		pick := s.tracer.Program.Path(ir.Selector{Kind: ir.ByKey, Name: strconv.Itoa(i)}, nil)
		return withoutZeros(s.tracer.Trace(o.Context(), list, pick, o.Instr, ByName|s.mode))
	}
	if len(at(math.MaxInt32)) > 0 {
		return nil
	}
	var texts []Text
	for i := 0; ; i++ {
		element := at(i)
		switch s.parts++; {
		case len(element) == 0:
			return texts
		case s.parts > MaxTextParts:
			return []Text{unknownText(o)}
		case i == 0:
			texts = s.all(element)
		default:
			texts = concat(concat(texts, s.operand(o, separator), o), s.all(element), o)
		}
	}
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

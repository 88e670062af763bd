package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// writtenByLibrary deals with a call that has no visible body and is given a
// way to what a task reads.
func (s *search) writtenByLibrary(e *ir.Edge, w write, behind task) {
	is := func(o catalog.Operand) bool { return o != 0 && e.Operand(o) == w.through }
	if role, ok := ir.Role[catalog.Put](e); ok && is(catalog.Receiver) && e.Operand(role.Value).Valid() {
		var entry *ir.Path
		if key := e.Operand(role.Key); key.Valid() {
			if role.Aside && behind.path.Length() <= w.path.Length() {
				s.queue(behind)
				return
			}
			selector, known := s.entry(key, e.Site)
			if !known && behind.path.Length() > w.path.Length() {
				if source := copiedMap(key, e.Operand(role.Value)); source.Valid() {
					s.assigned(e.Site, source, s.program.Join(w.path, s.program.Fields(nil, role.Fields...)), behind)
				}
				s.queue(behind)
				return
			}
			entry = s.program.Path(selector, nil)
		}
		s.assigned(e.Site, e.Operand(role.Value), s.program.Join(w.path, s.program.Fields(entry, role.Fields...)),
			behind)
		return
	}
	if role, _ := ir.Role[catalog.Holds](e); role.Value != 0 && is(catalog.Receiver) {
		s.assigned(e.Site, e.Operand(role.Value), s.program.Join(w.path, s.program.Path(ir.Selector{
			Kind: ir.ByAny,
		}, nil)), behind)
		return
	}
	if role, ok := ir.Role[catalog.Source](e); ok && is(role.Fills) {
		s.ingredient(role.Kind, e.Site, behind.goal)
		return
	}
	if role, ok := ir.Role[catalog.Sort](e); ok && is(role.List) {
		behind.mode |= sorted
		s.queue(behind)
		return
	}
	decode, _ := ir.Role[catalog.Decode](e)
	feed, _ := ir.Role[catalog.Feed](e)
	printer, _ := ir.Role[catalog.Print](e)
	overlap, _ := ir.Overlaps(w.path, behind.path)
	switch {
	case e.Unseen && s.program.Broken(e.Symbol):
		s.emit(Unknown, e.Site, behind.part(overlap.Rest))
		behind.mode |= filled
	case s.program.Injected(e.Site, w.through.Unboxed()) != "":
		s.variable(s.program.Injected(e.Site, w.through.Unboxed()), e.Site, behind.part(overlap.Rest))
		return
	case s.filledByMapper(e, w.through, overlap.Rest, behind.goal):
		return
	case scans(e, w.through):
		s.scanned(e, w.through, overlap.Rest, behind.goal)
		if overlap.Covers && overlap.Certain {
			return
		}
	case is(catalog.Receiver) && catalog.Resets(e.Symbol.Name()) && len(e.Arguments()) == 0 &&
		overlap == ir.Overlap{Covers: true, Certain: true}:
		return
	case is(decode.Into):
		s.emit(Outside, e.Site, behind.part(overlap.Rest))
		if !s.decodedFromJob(e, w.through, behind.part(overlap.Rest)) {
			s.fed(e, w.through, behind.goal)
		}
		behind.mode |= filled
	case is(feed.Into), is(printer.Into),
		is(catalog.Receiver) && overlap.Rest == nil && !doesIO(e) && catalog.Accumulates(e.Symbol.Name()):
		s.fed(e, w.through, behind.goal)
	case mayFill(e, w.through, overlap.Rest):
		s.emit(Outside, e.Site, behind.part(overlap.Rest))
		behind.mode |= filled
	}
	s.queue(behind)
}

// copiedMap returns the map that a range takes both key and value from, or none.
func copiedMap(key, value ir.Instr) ir.Instr {
	if key.Op == digest.Result && value.Op == digest.Load && value.Arg(0).Op == digest.Element &&
		value.Arg(0).Arg(1) == key.Arg(0) {
		return value.Arg(0).Arg(0)
	}
	return ir.Instr{}
}

// fed follows the other operands of a call into the one that it writes.
func (s *search) fed(e *ir.Edge, into ir.Instr, g goal) {
	if g.mode&Deep == 0 {
		return
	}
	g = g.derived(e.Site)
	for _, input := range e.Inputs() {
		if input != into {
			s.input(e, input, g)
			s.accumulated(e.Site, into, g)
		}
	}
}

// scans reports whether e overwrites dest with what it reads from storage.
func scans(e *ir.Edge, dest ir.Instr) bool {
	if role, ok := ir.Role[catalog.Read](e); ok {
		return slices.Contains(destinations(e, role), dest)
	}
	role, ok := ir.Role[catalog.Statement](e)
	return ok && role.Into != 0 && e.Operand(role.Into) == dest
}

// mayFill reports whether a function with no model may write a part of an
// argument. Loggers and encoders take anything and write nothing; a binder takes
// one thing, and is no way to set a field of Stripe's params.
func mayFill(e *ir.Edge, arg ir.Instr, part *ir.Path) bool {
	if arg == e.Receiver() || catalog.IsStripe(e.Symbol.Package()) || ir.Is[catalog.Print](e) ||
		ir.Is[catalog.Copy](e) {
		return false
	}
	if catalog.IsContext(arg.Type()) || part != nil && part.Owner == ir.RestField.Owner() || ir.Is[catalog.Route](e) {
		return false
	}
	if ir.Is[catalog.Send](e) {
		return false
	}
	if !arg.Has(digest.Anything) {
		return arg.Unboxed().Op.IsAddress() || e.Unseen || part != nil && part.Kind == ir.ByField
	}
	return slices.Contains(e.Site.Args, arg.Ref) && !catalog.IsStripe(arg.Symbol().Package())
}

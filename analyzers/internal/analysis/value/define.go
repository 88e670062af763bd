package value

import (
	"slices"
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// selected notes what the choice of a field or element itself says, and reports
// whether that settles the goal.
func (s *search) selected(v ir.Instr, g goal) bool {
	switch v.Op {
	case digest.Field, digest.Global:
		if source, ok := catalog.Find[catalog.Source](s.program.Catalog, v.Symbol()); ok {
			s.ingredient(source.Kind, v, g)
			return true
		}
		s.fromJob(v, g)
		return s.recordedField(v, g) || s.pickedHeader(v, g)
	case digest.Element:
		if holder := v.Holder(); holder.Valid() && !s.program.Owns(holder.Symbol()) &&
			s.namedEntry(v, ir.KeySelector(v.Arg(1)), g) {
			return true
		}
		if v.Arg(1).Op != digest.Const {
			s.emit(Item, v, g.part(nil).with(Derived))
			if v.Class == digest.Number && v.Arg(0).Class != digest.Map {
				s.follow(v.Arg(1), g.derived(v)) // a letter of an alphabet says as much as its index
			}
		}
	case digest.Same:
		if call := v.Arg(0).Library(); v.Has(digest.Partial) && cutsToDate(call, int(v.Index)) {
			s.follow(call.Receiver(), g.derived(v).with(coarse))
			return true
		}
	}
	return false
}

// namedEntry recognises a header or attribute, such as a delivery count, by its key.
func (s *search) namedEntry(in ir.Instr, key ir.Selector, g goal) bool {
	kind, ok := s.program.Catalog.Entry(key.Name)
	if ok {
		s.ingredient(kind, in, g)
	}
	return ok
}

// define goes on from the instruction that makes a task's root, now that no
// later write has settled the goal.
func (s *search) define(v ir.Instr, g goal) {
	switch v.Op {
	case digest.Const:
		if v.IsZero() {
			s.zero(v, g)
		} else {
			s.emit(Literal, v, g.part(nil))
		}
	case digest.Param:
		s.ask(int(v.Index), g)
	case digest.Free:
		capture := ir.Selector{
			Kind: ir.ByCapture, Name: v.Text(), Owner: v.Func.Symbol, Class: v.Class, Index: digest.Ref(v.Index),
		}
		s.ask(Captured, g.part(s.program.Path(capture, g.path)))
	case digest.Global:
		if empty, _ := catalog.Emptiness(v.Symbol().Name()); empty && !s.program.Owns(v.Symbol()) &&
			g.mode&Presence != 0 {
			s.emit(Empty, v, g)
			return
		}
		s.variable(v.Symbol(), v, g)
	case digest.Alloc, digest.Make:
		s.zero(v, g)
	case digest.Load:
		s.follow(v.Arg(0), g.when(v))
	case digest.Closure:
		if g.path == nil {
			s.emit(Function, v, g)
		} else if g.path.Kind == ir.ByCapture && g.path.Owner == v.Symbol() {
			s.follow(v.Arg(int(g.path.Index)), g.part(g.path.Rest))
		}
	case digest.List:
		s.elements(v, g)
	case digest.Append:
		s.appended(v, g)
	case digest.Compute:
		s.computed(v, g)
	case digest.Phi:
		s.phi(v, g)
	case digest.Receive:
		s.received(v, g)
	case digest.Result:
		if tuple := v.Arg(0); tuple.Op.IsCall() {
			s.called(tuple, v, g)
		} else if tuple.Op == digest.Next {
			s.emit(Item, v, g)
		} else {
			s.emit(Outside, v, g)
		}
	case digest.Call, digest.Invoke, digest.Apply:
		s.called(v, v, g)
	default:
		s.share(shared{kind: lostValue, want: g.want}, g.trail)
		s.emit(Outside, v, g)
	}
}

// variable follows a package-level variable, which the instruction at reads.
func (s *search) variable(name digest.Symbol, at ir.Instr, g goal) {
	s.share(shared{kind: inHolder, holder: name, want: g.want}, g.trail)
	_, synthetic := s.program.Alias(name)
	switch {
	case s.program.Broken(name):
		s.emit(Unknown, at, g)
	case !synthetic && len(s.program.Stores(name))+len(s.tracer.callsOn(name)) == 0:
		s.emit(Outside, at, g)
	}
}

// zero deals with a new variable or object, all of whose parts are zero.
func (s *search) zero(v ir.Instr, g goal) {
	switch path := g.path; {
	case path == nil && v.Op != digest.Const && (v.Op == digest.Make || v.Class == digest.Struct):
		s.emit(Made, v, g)
	case path == nil:
		s.emit(Empty, v, g)
	case path.Kind == ir.ByCapture:
	case g.mode&Presence != 0 && throughNil(v, path):
	case path.Kind == ir.ByField && path.Owner != "" && v.Class == digest.Struct && v.Type() != "" &&
		v.Type() != path.Owner:
		// Another type that the same interface may hold.
	case path.Kind == ir.ByField && v.Class != digest.Struct && v.Op != digest.Const:
		// A pointer that is still nil is not the one that is used.
	case v.Op == digest.Const && g.mode&(Deep|Presence) == 0, path.Kind == ir.ByField, path.Kind == ir.ByFold,
		path.Kind == ir.ByKey && v.Class == digest.Map:
		s.emit(Empty, v, g)
	}
}

// throughNil reports whether reading a part of a zero value would panic.
func throughNil(v ir.Instr, path *ir.Path) bool {
	pointer := v.Op == digest.Const && v.Class == digest.Pointer
	for ; path != nil; path = path.Rest {
		if pointer && path.Kind == ir.ByField && path.Owner != "" {
			return true
		}
		pointer = path.Class == digest.Pointer
	}
	return false
}

func (s *search) elements(list ir.Instr, g goal) {
	pick := g.path
	if pick.StartsWithElement() {
		g = g.part(pick.Rest)
	}
	for i, element := range list.Operands() {
		if pick == nil || pick.Kind != ir.ByKey || pick.Name == strconv.Itoa(i) {
			s.follow(element, g)
		}
	}
}

func (s *search) appended(v ir.Instr, g goal) {
	if g.path.StartsWithElement() {
		g = g.part(s.program.Path(ir.Selector{Kind: ir.ByAny}, g.path.Rest))
	} else {
		s.accumulated(v, v.Arg(0), g)
		g.mode |= filled
	}
	s.follow(v.Arg(0), g)
	s.follow(v.Arg(1), g)
}

func (s *search) phi(v ir.Instr, g goal) {
	if s.folded(v, g) {
		return
	}
	s.decided(v, g)
	block := v.Block()
	for i, pred := range v.Func.Blocks[block].Preds {
		var feasible bool
		value, next := v.Arg(i), g
		next.at = endOf(pred)
		if value.IsZero() && v.Class == digest.Text &&
			slices.ContainsFunc(v.Loops(), func(l *ir.Loop) bool { return l.Head == block }) {
			next.mode |= filled // a loop that builds a text is taken to run
		}
		if branch, ok := v.Func.Branch(pred, block); ok {
			next, feasible = s.crossed(branch, value, next)
		} else {
			next, feasible = s.chosen(pred, value, next)
		}
		if feasible {
			s.follow(value, next)
		}
	}
}

func (s *search) received(v ir.Instr, g goal) {
	if s.frame.Receive() == v {
		s.ask(Received, g)
		return
	}
	switch senders := s.program.Senders(v); {
	case len(senders) > 0:
		s.share(shared{kind: sent, fn: v.Func, param: int(v.Ref), want: g.want}, g.trail)
	case catalog.IsTime(v.Type()):
		s.ingredient(payment.Clock, v, g)
	default:
		s.emit(Outside, v, g)
	}
}

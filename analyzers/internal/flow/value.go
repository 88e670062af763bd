package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// selected notes what the choice of a field or element itself says, and reports
// whether that settles the goal.
func (s *search) selected(v program.Instr, g goal) bool {
	switch v.Op {
	case digest.Field, digest.Global:
		if source, ok := catalog.Find[catalog.Source](s.Program.Catalog, v.Symbol()); ok {
			s.ingredient(source.Kind, v, g)
			return true
		}
	case digest.Element:
		if holder := v.Holder(); holder.Valid() && !s.Program.Owns(holder.Symbol()) && s.namedEntry(v, program.KeySelector(v.Arg(1)), g) {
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
func (s *search) namedEntry(in program.Instr, key program.Selector, g goal) bool {
	kind, ok := s.Program.Catalog.Entry(key.Name)
	if ok {
		s.ingredient(kind, in, g)
	}
	return ok
}

// define goes on from the instruction that makes a task's root, now that no
// later write has settled the goal.
func (s *search) define(v program.Instr, g goal) {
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
		capture := program.Selector{Kind: program.ByCapture, Name: v.Text(), Owner: v.Func.Symbol, Index: digest.Ref(v.Index)}
		s.ask(Captured, g.part(s.Program.Path(capture, g.path)))
	case digest.Global:
		if empty, _ := catalog.Emptiness(v.Symbol().Name()); empty && !s.Program.Owns(v.Symbol()) && g.mode&Presence != 0 {
			s.emit(Empty, v, g)
			return
		}
		stored := s.stored(v.Symbol(), g.want)
		if s.out.origins.addAll(stored, g.trail); len(stored) == 0 {
			s.emit(Unknown, v, g)
		}
	case digest.Alloc, digest.Make:
		s.zero(v, g)
	case digest.Load:
		s.follow(v.Arg(0), g.when(v))
	case digest.Closure:
		if g.path == nil {
			s.emit(Function, v, g)
		} else if g.path.Kind == program.ByCapture && g.path.Owner == v.Symbol() {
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
			s.emit(Unknown, v, g)
		}
	case digest.Call, digest.Invoke, digest.Apply:
		s.called(v, v, g)
	default:
		s.emit(Unknown, v, g)
	}
}

// zero deals with a new variable or object, all of whose parts are zero.
func (s *search) zero(v program.Instr, g goal) {
	switch path := g.path; {
	case path == nil && v.Op != digest.Const && (v.Op == digest.Make || v.Class == digest.Struct):
		s.emit(Made, v, g)
	case path == nil:
		s.emit(Empty, v, g)
	case path.Kind == program.ByCapture:
	case g.mode&Presence != 0 && throughNil(v, path):
	case path.Kind == program.ByField && path.Owner != "" && v.Class == digest.Struct && v.Type() != "" && v.Type() != path.Owner:
		// Another type that the same interface may hold.
	case path.Kind == program.ByField && v.Class != digest.Struct && v.Op != digest.Const:
		// A pointer that is still nil is not the one that is used.
	case v.Op == digest.Const && g.mode&(Deep|Presence) == 0, path.Kind == program.ByField, path.Kind == program.ByFold, path.Kind == program.ByKey && v.Class == digest.Map:
		s.emit(Empty, v, g)
	}
}

// throughNil reports whether reading a part of a zero value would panic.
func throughNil(v program.Instr, path *program.Path) bool {
	pointer := v.Op == digest.Const && v.Class == digest.Pointer
	for ; path != nil; path = path.Rest {
		if pointer && path.Kind == program.ByField && path.Owner != "" {
			return true
		}
		pointer = path.Class == digest.Pointer
	}
	return false
}

func (s *search) elements(list program.Instr, g goal) {
	if g.path.StartsWithElement() {
		g = g.part(g.path.Rest)
	}
	for _, element := range list.Operands() {
		s.follow(element, g)
	}
}

func (s *search) appended(v program.Instr, g goal) {
	if g.path.StartsWithElement() {
		g = g.part(s.Program.Path(program.Selector{Kind: program.ByAny}, g.path.Rest))
	} else {
		s.accumulated(v, v.Arg(0), g)
		g.mode |= filled
	}
	s.follow(v.Arg(0), g)
	s.follow(v.Arg(1), g)
}

// accumulated reports map order if in adds to a value that outlives a pass of a
// loop over a map.
func (s *search) accumulated(in, into program.Instr, g goal) {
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

func (s *search) computed(v program.Instr, g goal) {
	if g.mode&Derived == 0 {
		s.emit(Made, v, g.part(nil))
	}
	if g.mode&Deep == 0 || v.Class == digest.Bool {
		return
	}
	if v.Is("len") {
		s.emit(Unknown, v, g.derived(v))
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
		operands, g.divisor = []program.Instr{dividend}, min(by, limit/max(g.divisor, 1))*max(g.divisor, 1)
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
func counts(v program.Instr) bool {
	if !v.Is("+", "-") || len(v.Args) != 2 || v.Arg(1).Op != digest.Const {
		return false
	}
	return v.Arg(0).Op == digest.Param || carries(v.Arg(0), v)
}

// carries reports whether v, which is computed from operand, becomes operand's
// next value.
func carries(operand, v program.Instr) bool {
	seen := map[program.Instr]bool{}
	var reaches func(program.Instr) bool
	reaches = func(from program.Instr) bool {
		if seen[from] {
			return false
		}
		seen[from] = true
		return slices.ContainsFunc(from.Users(), func(user program.Instr) bool {
			if user.Op == digest.Store {
				return operand.Op == digest.Load && user.Arg(0).SameSource(operand)
			}
			return user == operand || (user.Op == digest.Phi || user.Class == digest.Text && user.Is("+")) && reaches(user)
		})
	}
	return (operand.Op == digest.Phi && len(v.Loops()) > 0 || operand.Op == digest.Load) && reaches(v)
}

func (s *search) phi(v program.Instr, g goal) {
	s.decided(v, g)
	block := v.Block()
	for i, pred := range v.Func.Blocks[block].Preds {
		var feasible bool
		value, next := v.Arg(i), g
		next.at = endOf(pred)
		if slices.ContainsFunc(v.Operands(), func(arg program.Instr) bool { return callsEach(arg) && slices.Contains(arg.Args, v.Ref) }) {
			if next.mode &^= folded; callsEach(value) && g.mode&Deep == 0 {
				next.mode |= folded
			}
		}
		if value.IsZero() && v.Class == digest.Text && slices.ContainsFunc(v.Loops(), func(l *program.Loop) bool { return l.Head == block }) {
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

func (s *search) received(v program.Instr, g goal) {
	if s.frame.Receive() == v {
		s.ask(Received, g)
		return
	}
	switch senders := s.Program.Senders(v); {
	case len(senders) > 0:
		for _, e := range senders {
			s.kept(e.Site, e.Site.Arg(1), g.want, &s.out.origins)
		}
	case catalog.IsTime(v.Type()):
		s.ingredient(payment.Clock, v, g)
	default:
		s.emit(Unknown, v, g)
	}
}

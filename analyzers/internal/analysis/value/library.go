package value

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// called follows a result of a call into everything that it may call.
func (s *search) called(call, result ir.Instr, g goal) {
	q := query{value: returned}
	if result.Op == digest.Result {
		q.result = int(result.Index)
	}
	for _, e := range s.tracer.Targets(s.frame, call, nil).Edges {
		switch {
		case result.Class != digest.Error && s.recorded(e, g):
		case e.Kind == ir.Direct && e.Func == nil:
			s.libraryResult(e, result, g)
		case e.Kind == ir.Direct:
			s.descend(e, q, g, s.follow)
		case e.Kind == ir.Callback && returnsLike(e.Func, q.result, result):
			s.descend(e, q, g, s.follow) // as a retry library hands back its callback's result
		}
	}
}

func returnsLike(fn *ir.Func, index int, result ir.Instr) bool {
	for ret := range fn.Each(digest.Return) {
		return index < len(ret.Args) && ret.Arg(index).Class == result.Class && ret.Arg(index).Type() == result.Type()
	}
	return false
}

// libraryResult follows the result of a function that has no visible body.
func (s *search) libraryResult(e *ir.Edge, result ir.Instr, g goal) {
	call := e.Site
	first := result == call || result.Index == 0
	if first {
		s.fromJob(call, g)
	}
	switch holds, contains := ir.Role[catalog.Holds](e); {
	case e.Unseen && s.program.Broken(e.Symbol):
		s.emit(Unknown, call, g)
		return
	case s.program.Injected(call, result) != "":
		s.variable(s.program.Injected(call, result), call, g)
		return
	case contains && first:
		s.follow(e.Receiver(), g.when(call).with(filled).part(s.program.Path(ir.Selector{Kind: ir.ByAny}, g.path)))
		s.follow(e.Operand(holds.Value), g.when(call))
		return
	case s.unsent(e, g), s.insertedID(e, g), s.counted(e, g), s.fetched(e, result, g):
		return
	}
	if role, ok := ir.Role[catalog.Source](e); ok && role.Fills == 0 {
		if role.Kind == payment.MapOrder && (g.path != nil || g.mode&sorted != 0) {
			s.emit(Item, call, g)
		} else {
			s.ingredient(role.Kind, call, g)
		}
		return
	}
	if first && s.forwarded(e, g.when(call)) {
		return
	}
	if doesIO(e) || g.path != nil && g.path.Kind == ir.ByContext {
		s.share(shared{kind: lostValue, want: g.want}, g.trail)
		s.emit(Outside, call, g)
		return
	}
	if g.mode&Derived == 0 {
		s.emit(Made, call, g)
	}
	if g.mode&Deep != 0 && result.Class < digest.Pointer && !ir.Is[catalog.Print](e) &&
		!slices.ContainsFunc(e.Inputs(), func(input ir.Instr) bool { return input.Op != digest.Const }) {
		s.emit(Outside, call, g.derived(call)) // from constants alone, it can only be fetching something
	}
	if ir.Is[catalog.Sort](e) {
		g.mode |= sorted
	}
	// A part that the user declared is the same part of an input, as with a filter
	// over a list of structs. Fields stay apart.
	own := g.path.Any(func(step ir.Selector) bool { return s.program.Owns(step.Owner) })
	for _, input := range e.Inputs() {
		alike := g.path != nil && input.Type() == result.Type() && input.Class == result.Class
		if alike && (own || g.path.StartsWithElement()) ||
			result.Class == digest.Function && input.Class == digest.Function {
			s.follow(input, g.when(call))
		} else if !own && g.mode&Deep != 0 {
			s.input(e, input, s.timed(e, g.derived(call)))
		}
	}
}

// counted follows the answer of a command that steps a counter in a store.
func (s *search) counted(e *ir.Edge, g goal) bool {
	command := e.Receiver()
	if !ir.Is[catalog.Read](e) || !command.Valid() || !ir.Is[catalog.Source](command.Library()) {
		return false
	}
	s.follow(command, g.part(nil).when(e.Site))
	return true
}

// forwarded follows a function that hands back a value that it was given.
func (s *search) forwarded(e *ir.Edge, g goal) bool {
	if role, ok := ir.Role[catalog.Copy](e); ok {
		if !role.Rest {
			s.follow(e.Operand(role.From), g)
			return true
		}
		choices := e.From(role.From)
		for i, choice := range choices {
			if i < len(choices)-1 {
				s.follow(choice, g.with(filled))
			} else {
				s.follow(choice, g)
			}
		}
		return true
	}
	if role, ok := getter(e); ok {
		key, receiver := e.Operand(role.Key), e.Receiver()
		switch {
		case !key.Valid():
			return false
		case receiver.Valid() && catalog.IsContext(receiver.Type()):
			s.follow(receiver, g.part(s.program.Path(s.tracer.contextKey(s.frame, key, e.Site), g.path)))
		default:
			entry, known := s.entry(key, e.Site)
			if s.namedEntry(e.Site, entry, g) {
				break
			}
			if s.emit(Outside, e.Site, g); known {
				s.follow(receiver, g.part(s.program.Path(entry, g.path)).with(filled))
			}
		}
		return true
	}
	if role, ok := ir.Role[catalog.With](e); ok {
		if g.path != nil && g.path.Selector == s.tracer.contextKey(s.frame, e.Operand(role.Key), e.Site) {
			s.follow(e.Operand(role.Value), g.part(g.path.Rest))
		} else {
			s.follow(e.Operand(role.Parent), g)
		}
		return true
	}
	return false
}

// getter returns e's Get role, or the one that its name and shape suggest. Without
// it, one entry of a request's bag of values would seem to be made of all the others.
func getter(e *ir.Edge) (catalog.Get, bool) {
	if role, ok := ir.Role[catalog.Get](e); ok {
		return role, true
	}
	args := e.Arguments()
	return catalog.Get{Key: catalog.Arg(0)},
		e.Receiver().Valid() && len(args) == 1 && args[0].Unboxed().Class == digest.Text &&
			catalog.Gets(e.Symbol.Name()) && !doesIO(e)
}

// entry returns the step to an entry of a library's container, if its key is one
// constant in this context.
func (s *search) entry(key, at ir.Instr) (ir.Selector, bool) {
	if origins := s.tracer.Trace(s.frame, key, nil, at, ByName); len(origins) == 1 && origins[0].Kind == Literal {
		return ir.KeySelector(origins[0].Instr), true
	}
	return ir.Selector{Kind: ir.ByAny}, false
}

// doesIO reports whether the results of e come from outside the process. A
// context is taken as a sign of that, which errs towards silence.
func doesIO(e *ir.Edge) bool {
	return e.Unseen || ir.Is[catalog.External](e) || ir.Is[catalog.Statement](e) || ir.Is[catalog.Read](e) ||
		ir.Is[catalog.Lookup](e) || ir.Is[catalog.Delivery](e) || ir.Is[catalog.Write](e) ||
		slices.ContainsFunc(e.Arguments(), func(arg ir.Instr) bool { return catalog.IsContext(arg.Type()) })
}

// input follows an operand that a library function works into its output.
func (s *search) input(e *ir.Edge, operand ir.Instr, g goal) {
	if role, ok := ir.Role[catalog.Print](e); ok && operand.Op == digest.Box {
		format := e.Operand(role.Format)
		if operand.Has(digest.Address) ||
			format.Valid() && format.Op == digest.Const && strings.Contains(format.Text(), "%p") {
			s.ingredient(payment.Process, e.Site, g)
		}
		if fn := s.program.Func(operand.Symbol().Member(catalog.StringMethod)); fn != nil {
			prints := ir.Edge{Site: e.Site, Kind: ir.Callback, Runner: e, Via: operand, On: operand.Symbol(),
				Symbol: fn.Symbol, Func: fn}
			s.descend(s.tracer.implied(prints), query{value: returned}, g, s.follow)
			return
		}
	}
	if ir.Is[catalog.Marshal](e) {
		g.mode |= encoded
	}
	s.follow(operand, g)
}

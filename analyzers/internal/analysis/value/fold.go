package value

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A loop that folds a list of middleware into a handler,
//
//	for i := len(list) - 1; i >= 0; i-- {
//		h = list[i](h)
//	}
//
// would seem to run any of them, any number of times. So it is unrolled: a goal
// counts the layers that it has passed, and meets each once, in order.

// folded follows the variable of such a loop, and reports whether phi is one.
func (s *search) folded(phi ir.Instr, g goal) bool {
	i := slices.IndexFunc(phi.Operands(), func(arg ir.Instr) bool {
		return callsEach(arg.Unboxed()) && slices.Contains(arg.Unboxed().Args, phi.Ref)
	})
	if i < 0 || !phi.Has(digest.Wired) {
		return false
	}
	call := phi.Arg(i).Unboxed()
	element := call.Arg(0).Arg(0)
	downwards := element.Arg(1).DependsOn(func(in ir.Instr) bool { return in.Is("-") })
	layers, ok := s.layers(element.Arg(0), call, call, downwards)
	if !ok {
		return false
	}
	layer := g.layer
	if g.layer = 0; layer >= len(layers) {
		for j, initial := range phi.Operands() {
			if j != i {
				s.follow(initial, g)
			}
		}
		return true
	}
	s.descend(layers[layer], query{value: returned}, g, func(arg ir.Instr, next goal) {
		if arg == phi {
			next.layer = layer + 1
		}
		s.follow(arg, next)
	})
	return true
}

// foldedByIterator is folded for a range over slices.Backward or its likes, whose
// body is a closure that captures the variable.
func (s *search) foldedByIterator(w write, body *ir.Func, rest *ir.Path, behind task) bool {
	users := w.instr.Users()
	if len(users) != 1 || users[0].Op != digest.Apply || !w.through.Has(digest.Wired) {
		return false
	}
	iterator := users[0].Arg(0).Library()
	role, ok := ir.Role[catalog.Iterates](iterator)
	calls := slices.Collect(body.Each(digest.Apply))
	if !ok || len(calls) != 1 || calls[0].Arg(0).Op != digest.Param {
		return false
	}
	list := iterator.Operand(role.List)
	layers, ok := s.layers(list, w.instr, calls[0], role.Backward)
	if !ok {
		return false
	}
	layer := behind.layer
	if behind.layer = 0; layer >= len(layers) {
		s.queue(behind)
		return true
	}
	fn := layers[layer].Func
	anyElement := s.program.Path(ir.Selector{Kind: ir.ByAny}, nil)
	e := s.tracer.implied(ir.Edge{
		Site: w.instr, Kind: ir.Capture, Symbol: fn.Symbol, Func: fn, Via: list, Part: anyElement,
	})
	s.adopt(e, query{value: returned}, behind.part(rest), func(q question, next goal) {
		if q.param == Captured {
			s.follow(list, next.part(s.program.Join(anyElement, q.path)))
			return
		}
		next.layer, next.at = layer+1, behind.at
		s.queue(task{root: behind.root, before: w.instr.Ref + 1, goal: next})
	})
	return true
}

// layers returns the edge of call for each middleware in a list, outermost first,
// if all of them are seen. Where the list is not written out, their order is that
// in which they are found.
func (s *search) layers(list, at, call ir.Instr, firstOutermost bool) ([]*ir.Edge, bool) {
	found := s.tracer.folds.Get(s.tracer, s.frame, at.Ref, func() fold {
		layers, seen := s.readLayers(list, at, call)
		if !firstOutermost {
			slices.Reverse(layers)
		}
		return fold{layers, seen}
	})
	return found.layers, found.seen
}

// A fold is the middleware that one loop applies in one frame.
type fold struct {
	layers []*ir.Edge
	seen   bool
}

func (s *search) readLayers(list, at, call ir.Instr) ([]*ir.Edge, bool) {
	mode := bare
	if call.Op == digest.Invoke {
		mode |= Types
	}
	elements := func(pick ir.Selector) []Origin {
		return s.tracer.Trace(s.frame, list, s.program.Path(pick, nil), at, mode)
	}
	all := elements(ir.Selector{Kind: ir.ByAny})
	if len(all) > 0 && wiringOf(all).evidence == payment.Unknown {
		return nil, false
	}
	var ordered []Origin
	for i := range all {
		one := elements(ir.Selector{Kind: ir.ByKey, Name: strconv.Itoa(i)})
		if len(one) != 1 {
			ordered = all
			break
		}
		ordered = append(ordered, one[0])
	}
	var layers []*ir.Edge
	for _, o := range ordered {
		if o.Frame.root == blind && o.Kind == Outside && o.Instr.Op == digest.Param {
			return nil, false
		}
		// Middleware whose body is not visible is taken to pass each call on.
		i := slices.IndexFunc(call.Edges(), func(e *ir.Edge) bool {
			return e.Func != nil && e.Kind == ir.Direct && cmp.Or(e.On, e.Symbol) == o.Instr.Symbol()
		})
		if i >= 0 {
			layers = append(layers, call.Edges()[i])
		}
	}
	return layers, true
}

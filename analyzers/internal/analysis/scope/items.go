package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// WalksItems reports whether each pass of a loop gives the call another element
// of a list, such as another card. A table of delays or timeouts is no such list.
func WalksItems(call ir.Instr, loop *ir.Loop) bool {
	counter := func(in ir.Instr) bool {
		return (in.Op == digest.Phi || in.Op == digest.Next) && in.Block() == loop.Head
	}
	return call.DependsOn(func(in ir.Instr) bool {
		switch {
		case !loop.Contains(in) || in.Class == digest.Number:
			return false
		case in.Op == digest.Element:
			return in.Arg(1).DependsOn(counter) || counter(in.Arg(0))
		case in.Op == digest.Phi: // a linked list
			return counter(in) && slices.ContainsFunc(in.Operands(), func(next ir.Instr) bool {
				node, link := next.Source()
				return node == in && link != nil && link.Kind == ir.ByField
			})
		case in.Op == digest.Result:
			return counter(in.Arg(0)) && in.Index == 1 || yieldsNext(in.Arg(0), loop)
		case in.Op == digest.Receive:
			return !in.Has(digest.Signal) && !catalog.IsTime(in.Type())
		}
		return in.Op.IsCall() && readsIterator(in, loop)
	})
}

// readsIterator reports whether a call reads the iterator that a loop's condition moves on.
func readsIterator(call ir.Instr, loop *ir.Loop) bool {
	if len(call.Args) == 0 || call.Library() == nil {
		return false
	}
	iterator, _ := call.Arg(0).Source()
	return slices.ContainsFunc(loop.Exits(), func(exit ir.Branch) bool {
		if exit.From != loop.Head || !exit.Test.Op.IsCall() || len(exit.Test.Args) != 1 || exit.Test == call {
			return false
		}
		moved, _ := exit.Test.Arg(0).Source()
		return moved == iterator
	})
}

// yieldsNext reports whether a method is asked for nothing in particular, and its
// flag ends the loop, as in "card, ok := wallet.Next()".
func yieldsNext(call ir.Instr, loop *ir.Loop) bool {
	return call.Op.IsCall() &&
		!slices.ContainsFunc((&ir.Edge{Site: call}).Arguments(), func(arg ir.Instr) bool { return !catalog.IsContext(arg.Type()) }) &&
		slices.ContainsFunc(loop.Exits(), func(exit ir.Branch) bool { return exit.Test.Op == digest.Result && exit.Test.Arg(0) == call })
}

// keepsFailures reports whether an item whose call fails comes round again: it is
// put back in the list or channel that the loop works through, or is left in it.
func keepsFailures(call ir.Instr, loop *ir.Loop) bool {
	return leftInMap(call, loop) || call.DependsOn(func(item ir.Instr) bool {
		switch {
		case !loop.Contains(item):
			return false
		case item.Op == digest.Receive:
			return sentBack(item, call, loop)
		}
		return item.Op == digest.Element && (leftInList(item, call, loop) || stepsBack(item.Arg(1), call, loop))
	})
}

// sentBack recognises
//
//	for o := range queue { if pay(o) != nil { queue <- o } }
func sentBack(item, call ir.Instr, loop *ir.Loop) bool {
	return slices.ContainsFunc(call.Func.Program.Senders(item), func(e *ir.Edge) bool {
		return loop.Any(func(in ir.Instr) bool {
			// The send may be in a helper, or in a closure that waits first.
			sends := in == e.Site || slices.ContainsFunc(in.Edges(), func(via *ir.Edge) bool { return via.Func == e.Site.Func })
			return sends && in.Uses(item) && afterFailure(in.Block(), call, loop)
		})
	})
}

// leftInList recognises a list whose head is cut off only on success, or to which a failure is appended.
func leftInList(item, call ir.Instr, loop *ir.Loop) bool {
	list := item.Arg(0)
	if list.Op != digest.Phi || list.Block() != loop.Head {
		return false
	}
	for i, pred := range loop.Func.Blocks[loop.Head].Preds {
		if list.Arg(i) == list && item.Arg(1).Op == digest.Const && afterFailure(pred, call, loop) {
			return true
		}
	}
	return list.DependsOn(func(in ir.Instr) bool { return in.Op == digest.Append && afterFailure(in.Block(), call, loop) })
}

// stepsBack recognises an index that a failure moves back, or that only a success moves on.
func stepsBack(index, call ir.Instr, loop *ir.Loop) bool {
	if index.Op != digest.Phi || index.Block() != loop.Head {
		return false
	}
	up := index.DependsOn(func(in ir.Instr) bool { return in.Is("+") && loop.Contains(in) })
	back := index.DependsOn(func(in ir.Instr) bool { return in.Is("-") && loop.Contains(in) && afterFailure(in.Block(), call, loop) })
	unconditional := index.DependsOn(func(in ir.Instr) bool { return in.Is("+") && loop.Contains(in) && !onSuccess(in, call) })
	return up && (back || !unconditional)
}

// leftInMap recognises
//
//	for len(due) > 0 { for id := range due { if pay(id) == nil { delete(due, id) } } }
func leftInMap(call ir.Instr, loop *ir.Loop) bool {
	return loop.Any(func(remove ir.Instr) bool {
		if remove.Op != digest.Delete || !onSuccess(remove, call) {
			return false
		}
		return call.DependsOn(func(in ir.Instr) bool {
			return in.Op == digest.Next && in.Block() != loop.Head && loop.Contains(in) && in.Arg(0).SameSource(remove.Arg(0))
		}) && slices.ContainsFunc(loop.Exits(), func(exit ir.Branch) bool { return exit.Test.Op == digest.Compute })
	})
}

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
		case in.Op == digest.Phi:
			return isLink(in, loop)
		case in.Op == digest.Result:
			return counter(in.Arg(0)) && in.Index == 1 || yieldsNext(in.Arg(0), loop)
		case in.Op == digest.Receive:
			return !in.Has(digest.Signal) && !catalog.IsTime(in.Type())
		}
		return in.Op.IsCall() && readsIterator(in, loop)
	})
}

// isLink reports whether in is the variable with which a loop walks a linked list.
func isLink(in ir.Instr, loop *ir.Loop) bool {
	return in.Op == digest.Phi && in.Block() == loop.Head &&
		slices.ContainsFunc(in.Operands(), func(next ir.Instr) bool {
			node, link := next.Source()
			return node == in && link != nil && link.Kind == ir.ByField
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

// Iterates reports whether a loop's condition moves on the iterator that source is or returns.
func Iterates(loop *ir.Loop, source ir.Instr) bool {
	return slices.ContainsFunc(loop.Exits(), func(exit ir.Branch) bool {
		if exit.From != loop.Head || exit.Test.Library() == nil || len(exit.Test.Args) == 0 {
			return false
		}
		moved, _ := exit.Test.Arg(0).Source()
		return moved == source || moved.Op == digest.Result && moved.Arg(0) == source
	})
}

// yieldsNext reports whether a method is asked for nothing in particular, and its
// flag ends the loop, as in "card, ok := wallet.Next()".
func yieldsNext(call ir.Instr, loop *ir.Loop) bool {
	particular := func(arg ir.Instr) bool { return !catalog.IsContext(arg.Type()) }
	byFlag := func(exit ir.Branch) bool { return exit.Test.Op == digest.Result && exit.Test.Arg(0) == call }
	return call.Op.IsCall() && !slices.ContainsFunc(call.Arguments(), particular) &&
		slices.ContainsFunc(loop.Exits(), byFlag)
}

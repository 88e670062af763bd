package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// walksItems reports whether each pass of a loop gives the call another element
// of a list, such as another card. A table of delays or timeouts is no such list.
func walksItems(call program.Instr, loop *program.Loop) bool {
	counter := func(in program.Instr) bool {
		return (in.Op == digest.Phi || in.Op == digest.Next) && in.Block() == loop.Head
	}
	return call.DependsOn(func(in program.Instr) bool {
		switch {
		case !loop.Contains(in) || in.Class == digest.Number:
			return false
		case in.Op == digest.Element:
			return in.Arg(1).DependsOn(counter) || counter(in.Arg(0))
		case in.Op == digest.Phi: // a linked list
			return counter(in) && slices.ContainsFunc(in.Operands(), func(next program.Instr) bool {
				node, link := next.Source()
				return node == in && link != nil && link.Kind == program.ByField
			})
		case in.Op == digest.Result:
			return counter(in.Arg(0)) && in.Index == 1 || yieldsNext(in.Arg(0), loop)
		case in.Op == digest.Receive:
			return !in.Has(digest.Signal) && !catalog.IsTime(in.Type())
		}
		return in.Op.IsCall() && advances(in, loop)
	})
}

// advances reports whether a call reads the iterator that a loop's condition moves on.
func advances(call program.Instr, loop *program.Loop) bool {
	if len(call.Args) == 0 || call.Library() == nil {
		return false
	}
	iterator, _ := call.Arg(0).Source()
	return slices.ContainsFunc(loop.Exits(), func(exit program.Branch) bool {
		if exit.From != loop.Head || !exit.Test.Op.IsCall() || len(exit.Test.Args) != 1 || exit.Test == call {
			return false
		}
		moved, _ := exit.Test.Arg(0).Source()
		return moved == iterator
	})
}

// yieldsNext reports whether a method is asked for nothing in particular, and its
// flag ends the loop, as in "card, ok := wallet.Next()".
func yieldsNext(call program.Instr, loop *program.Loop) bool {
	return call.Op.IsCall() &&
		!slices.ContainsFunc((&program.Edge{Site: call}).Arguments(), func(arg program.Instr) bool { return !catalog.IsContext(arg.Type()) }) &&
		slices.ContainsFunc(loop.Exits(), func(exit program.Branch) bool { return exit.Test.Op == digest.Result && exit.Test.Arg(0) == call })
}

// keepsFailures reports whether an item whose call fails is put back in the list
// that a loop works through, or is left at its head.
func keepsFailures(call program.Instr, loop *program.Loop) bool {
	afterFailure := func(block program.Block) bool {
		err := onError(block, loop)
		return err.Valid() && uses(err, call)
	}
	return call.DependsOn(func(item program.Instr) bool {
		if item.Op != digest.Element || item.Arg(0).Op != digest.Phi || item.Arg(0).Block() != loop.Head {
			return false
		}
		list := item.Arg(0)
		for i, pred := range loop.Func.Blocks[loop.Head].Preds {
			if list.Arg(i) == list && item.Arg(1).Op == digest.Const && afterFailure(pred) {
				return true
			}
		}
		return list.DependsOn(func(in program.Instr) bool { return in.Op == digest.Append && afterFailure(in.Block()) })
	})
}

package ir

import (
	"iter"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Branch is one of the two ways out of an If.
type Branch struct {
	Test      Instr // the condition, without any negation
	Holds     bool  // what Test is on this way
	From      Block
	To, Other Block
}

// Branch returns the branch from one block to the next, if there is a choice.
func (f *Func) Branch(from, to Block) (Branch, bool) {
	succs := f.Blocks[from].Succs
	if len(succs) != 2 {
		return Branch{}, false
	}
	b := Branch{
		Test: f.Instr(f.Blocks[from].End - 1).Arg(0), Holds: to == succs[0], From: from, To: to, Other: succs[0],
	}
	if b.Holds {
		b.Other = succs[1]
	}
	for b.Test.Is("!") {
		b.Test, b.Holds = b.Test.Arg(0), !b.Holds
	}
	return b, true
}

// Controls yields the branches that are taken on every way to b, nearest first.
func (f *Func) Controls(b Block) iter.Seq[Branch] {
	return func(yield func(Branch) bool) {
		g := f.flow()
		for ; b > 0 && g.rank[b] >= 0; b = g.idom[b] {
			above := g.idom[b]
			other := func(pred Block) bool { return pred != above && !g.dominates(b, pred) }
			if slices.ContainsFunc(f.Blocks[b].Preds, other) {
				continue
			}
			if branch, ok := f.Branch(above, b); ok && !yield(branch) {
				return
			}
		}
	}
}

// Emptiness returns the value that b compares with nil, "" or a length of zero,
// and whether it is empty on this way.
func (b Branch) Emptiness() (tested Instr, empty, ok bool) {
	if !b.Test.Is("==", "!=", ">", "<", "<=", ">=") {
		return Instr{}, false, false
	}
	x, y, operator := b.Test.Arg(0), b.Test.Arg(1), b.Test.Text()
	if x.IsZero() {
		x, y, operator = y, x, Mirror(operator)
	}
	if !y.IsZero() || x.Class == digest.Number && !x.Is("len") || x.Class == digest.Error {
		return Instr{}, false, false
	}
	if x.Is("len") {
		x = x.Arg(0)
	}
	return x, (operator == "==" || operator == "<=") == b.Holds, operator != "<" && operator != ">="
}

// Mirror returns the comparison that holds with the operands swapped.
func Mirror(operator string) string {
	switch operator[0] {
	case '<':
		return ">" + operator[1:]
	case '>':
		return "<" + operator[1:]
	}
	return operator
}

// Gates yields the branches that can keep in from running: before it, within one
// pass of its loops, with no way on to it from their other side.
func (in Instr) Gates() iter.Seq[Branch] {
	return func(yield func(Branch) bool) {
		f, target := in.Func, in.Block()
		leads := func(from, to Block) bool {
			again := f.Dominates(to, from) && f.LoopAt(to).Has(target)
			return !again && (to == target || f.precedes(to, target))
		}
		for i, block := range f.Blocks {
			from := Block(i)
			if len(block.Succs) != 2 || from == target || !f.precedes(from, target) {
				continue
			}
			first, second := leads(from, block.Succs[0]), leads(from, block.Succs[1])
			if first == second {
				continue
			}
			to := block.Succs[0]
			if second {
				to = block.Succs[1]
			}
			if branch, _ := f.Branch(from, to); !yield(branch) {
				return
			}
		}
	}
}

// Failure returns the error that b compares with nil, and whether it is not nil on this way.
func (b Branch) Failure() (err Instr, failed bool) {
	if b.Test.Is("==", "!=") && b.Test.Arg(0).Class == digest.Error && b.Test.Arg(1).IsZero() {
		return b.Test.Arg(0), b.Test.Is("!=") == b.Holds
	}
	return Instr{}, false
}

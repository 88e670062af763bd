package ir

import (
	"iter"
	"slices"
	"sort"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Block is a basic block, by its index in its function.
type Block = int32

// A graph is what is known of a function's control flow. It is built on first use.
type graph struct {
	order     []Block // reverse postorder
	rank      []int   // each block's place in order, or -1 if it cannot run
	idom      []Block
	enter     []int // a dominator's [enter, leave] holds those of its subjects
	leave     []int
	loops     []*Loop
	ancestors map[Block]BlockSet // for Reaches
	earlier   map[Block]BlockSet // for Precedes
}

// A BlockSet is a set of one function's blocks.
type BlockSet []uint64

// NewBlockSet returns an empty set of f's blocks.
func (f *Func) NewBlockSet() BlockSet { return make(BlockSet, len(f.Blocks)/64+1) }

// Has reports whether b is in the set.
func (s BlockSet) Has(b Block) bool { return s[b/64]&(1<<(b%64)) != 0 }

// Add adds b, and reports whether it was new.
func (s BlockSet) Add(b Block) bool {
	had := s.Has(b)
	s[b/64] |= 1 << (b % 64)
	return !had
}

// Flood adds the blocks from, and their predecessors up to those already in s.
func (f *Func) Flood(s BlockSet, from ...Block) {
	for todo := slices.Clone(from); len(todo) > 0; {
		b := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if s.Add(b) {
			todo = append(todo, f.Blocks[b].Preds...)
		}
	}
}

func (f *Func) flow() *graph {
	if f.graph == nil {
		f.graph = &graph{ancestors: map[Block]BlockSet{}, earlier: map[Block]BlockSet{}}
		f.graph.number(f)
		f.graph.dominate(f)
		f.graph.findLoops(f)
	}
	return f.graph
}

func (g *graph) number(f *Func) {
	seen := f.NewBlockSet()
	var visit func(Block)
	visit = func(b Block) {
		if seen.Add(b) {
			for _, succ := range slices.Backward(f.Blocks[b].Succs) {
				visit(succ)
			}
			g.order = append(g.order, b)
		}
	}
	visit(0)
	slices.Reverse(g.order)
	g.rank = slices.Repeat([]int{-1}, len(f.Blocks))
	for i, b := range g.order {
		g.rank[b] = i
	}
}

// dominate is the iterative algorithm of Cooper, Harvey and Kennedy.
func (g *graph) dominate(f *Func) {
	g.idom = slices.Repeat([]Block{-1}, len(f.Blocks))
	g.idom[0] = 0
	for changed := true; changed; {
		changed = false
		for _, b := range g.order[1:] {
			common := Block(-1)
			for _, pred := range f.Blocks[b].Preds {
				if g.idom[pred] >= 0 {
					common = g.meet(common, pred)
				}
			}
			changed = changed || g.idom[b] != common
			g.idom[b] = common
		}
	}

	size := make([]int, len(f.Blocks))
	for _, b := range slices.Backward(g.order[1:]) {
		size[g.idom[b]] += size[b] + 1
	}
	g.enter, g.leave = make([]int, len(size)), make([]int, len(size))
	for _, b := range g.order[1:] { // leave grows to its final value as subjects are placed
		parent := g.idom[b]
		g.enter[b] = g.leave[parent] + 1
		g.leave[b] = g.enter[b]
		g.leave[parent] += size[b] + 1
	}
}

func (g *graph) meet(a, b Block) Block {
	for a >= 0 && a != b {
		if g.rank[a] > g.rank[b] {
			a = g.idom[a]
		} else {
			b = g.idom[b]
		}
	}
	return b
}

func (g *graph) dominates(a, b Block) bool {
	return g.rank[a] >= 0 && g.rank[b] >= 0 && g.enter[a] <= g.enter[b] && g.enter[b] <= g.leave[a]
}

// Rank returns b's place in an order in which blocks follow their predecessors,
// loops apart.
func (f *Func) Rank(b Block) int { return f.flow().rank[b] }

// Dominates reports whether every way to b passes through a.
func (f *Func) Dominates(a, b Block) bool { return f.flow().dominates(a, b) }

// Start returns the first instruction of b, or its End if it is empty.
func (f *Func) Start(b Block) digest.Ref {
	if b == 0 {
		return 0
	}
	return f.Blocks[b-1].End
}

// In yields the instructions of b.
func (f *Func) In(b Block) iter.Seq[Instr] { return f.Span(f.Start(b), f.Blocks[b].End) }

// Block returns the block that in belongs to. Constants belong to the entry.
func (in Instr) Block() Block {
	blocks := in.Func.Blocks
	return Block(sort.Search(len(blocks), func(b int) bool { return in.Ref < blocks[b].End }) % len(blocks))
}

// Dominates reports whether in has run whenever later runs.
func (in Instr) Dominates(later Instr) bool {
	a, b := in.Block(), later.Block()
	if a == b {
		return in.Ref < later.Ref
	}
	return in.Func.Dominates(a, b)
}

// Reaches reports whether later can run after in, within one call of their function.
func (in Instr) Reaches(later Instr) bool {
	a, b := in.Block(), later.Block()
	if a == b && in.Ref < later.Ref {
		return true
	}
	g := in.Func.flow()
	if g.ancestors[b] == nil {
		g.ancestors[b] = in.Func.NewBlockSet()
		in.Func.Flood(g.ancestors[b], in.Func.Blocks[b].Preds...)
	}
	return g.ancestors[b].Has(a)
}

// Precedes is Reaches within one pass of the loops around later.
func (in Instr) Precedes(later Instr) bool {
	a, b := in.Block(), later.Block()
	if a == b {
		return in.Ref < later.Ref
	}
	return in.Func.precedes(a, b)
}

func (f *Func) precedes(a, b Block) bool {
	g := f.flow()
	if g.earlier[b] == nil {
		g.earlier[b] = f.NewBlockSet()
		from := []Block{b}
		for _, loop := range g.loops {
			if loop.Has(b) {
				g.earlier[b].Add(loop.Head) // so that the flood does not go round
				from = append(from, slices.DeleteFunc(slices.Clone(f.Blocks[loop.Head].Preds), loop.Has)...)
			}
		}
		f.Flood(g.earlier[b], from...)
	}
	return g.earlier[b].Has(a)
}

// After reports whether in runs only once first has. A case of a select has run
// only if it was chosen.
func (in Instr) After(first Instr) bool {
	if !first.Has(digest.Chosen) {
		return first.Dominates(in)
	}
	for branch := range in.Func.Controls(in.Block()) {
		if branch.Holds && branch.Test.Op == digest.Select && branch.Test.Arg(0) == first {
			return true
		}
	}
	return false
}

// Recovery returns the block at which f goes on once a deferred call has stopped
// a panic, if one of its deferred calls can.
func (f *Func) Recovery() (Block, bool) {
	recovers := func(e *Edge) bool {
		return e.Func != nil && e.Func.Any(func(in Instr) bool { return in.Op == digest.Recover })
	}
	if f.Any(func(in Instr) bool { return in.Has(digest.Deferred) && slices.ContainsFunc(in.Edges(), recovers) }) {
		for b := 1; b < len(f.Blocks); b++ {
			if len(f.Blocks[b].Preds) == 0 {
				return Block(b), true
			}
		}
	}
	return 0, false
}

// Dominators yields the instructions that have run whenever in runs, nearest first.
func (in Instr) Dominators() iter.Seq[Instr] {
	return func(yield func(Instr) bool) {
		f, b := in.Func, in.Block()
		for end := in.Ref; ; end = f.Blocks[b].End {
			for ref := end - 1; ref >= f.Start(b); ref-- {
				if !yield(f.Instr(ref)) {
					return
				}
			}
			if b == 0 || f.flow().rank[b] < 0 {
				return
			}
			b = f.flow().idom[b]
		}
	}
}

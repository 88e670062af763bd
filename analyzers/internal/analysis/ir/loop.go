package ir

import (
	"iter"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Loop is a natural loop. A goto into the middle of a cycle makes none.
type Loop struct {
	Func   *Func
	Head   Block
	blocks BlockSet
}

func (g *graph) findLoops(f *Func) {
	for _, head := range g.order {
		latches := slices.DeleteFunc(slices.Clone(f.Blocks[head].Preds), func(pred Block) bool {
			return !g.dominates(head, pred)
		})
		if len(latches) > 0 {
			loop := &Loop{Func: f, Head: head, blocks: f.NewBlockSet()}
			loop.blocks.Add(head)
			f.Flood(loop.blocks, latches...)
			g.loops = append(g.loops, loop)
		}
	}
}

// Loops returns the loops around in, outermost first.
func (in Instr) Loops() []*Loop {
	var around []*Loop
	block := in.Block()
	for _, loop := range in.Func.flow().loops {
		if loop.Has(block) {
			around = append(around, loop)
		}
	}
	return around
}

// LoopAt returns the loop whose head is b, or nil.
func (f *Func) LoopAt(b Block) *Loop {
	for _, loop := range f.flow().loops {
		if loop.Head == b {
			return loop
		}
	}
	return nil
}

// Has reports whether b is part of the loop.
func (l *Loop) Has(b Block) bool { return l.blocks.Has(b) }

// Contains reports whether in is part of the loop.
func (l *Loop) Contains(in Instr) bool { return in.Func == l.Func && l.Has(in.Block()) }

// All yields the loop's instructions, from its head on.
func (l *Loop) All() iter.Seq[Instr] {
	return func(yield func(Instr) bool) {
		for _, b := range l.Func.flow().order {
			if !l.Has(b) {
				continue
			}
			for in := range l.Func.In(b) {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// Exits returns the branches that leave the loop.
func (l *Loop) Exits() []Branch {
	var exits []Branch
	for _, b := range l.Func.flow().order {
		for _, succ := range l.Func.Blocks[b].Succs {
			if l.Has(b) && !l.Has(succ) {
				if branch, ok := l.Func.Branch(b, succ); ok {
					exits = append(exits, branch)
				}
			}
		}
	}
	return exits
}

// Any reports whether one of the loop's instructions satisfies want.
func (l *Loop) Any(want func(Instr) bool) bool {
	for in := range l.All() {
		if want(in) {
			return true
		}
	}
	return false
}

// Start returns the loop's instruction that comes first in the source.
func (l *Loop) Start() Instr {
	var first Instr
	for in := range l.All() {
		if in.Pos.Line != 0 && in.Op != digest.Phi && (!first.Valid() || in.Pos.Line < first.Pos.Line) {
			first = in
		}
	}
	if !first.Valid() {
		return l.Func.Instr(l.Func.Start(l.Head))
	}
	return first
}

// InLoopsOf reports whether in is inside every loop that other is.
func (in Instr) InLoopsOf(other Instr) bool {
	return !slices.ContainsFunc(other.Loops(), func(l *Loop) bool { return !l.Contains(in) })
}

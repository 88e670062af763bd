package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A write is an instruction that may change a part of a value: a Store, or a
// call or closure that is given a way to it.
type write struct {
	instr   ir.Instr
	through ir.Instr // the address, argument or captured variable
	path    *ir.Path // from the root to through
}

// writesTo returns the writes in root's function that name root. A write through
// an alias is found only if the search meets the assignment that made the alias.
func (t *Tracer) writesTo(root ir.Instr) []write {
	byRoot, ok := t.writes[root.Func]
	if !ok {
		byRoot = map[ir.Instr][]write{}
		for in := range root.Func.All() {
			for _, through := range writable(in) {
				root, path := through.Place()
				byRoot[root] = append(byRoot[root], write{in, through, path})
			}
		}
		t.writes[root.Func] = byRoot
	}
	return byRoot[root]
}

func writable(in ir.Instr) []ir.Instr {
	var operands []ir.Instr
	switch {
	case in.Op == digest.Store:
		return []ir.Instr{in.Arg(0)}
	case in.Op == digest.Closure:
		operands = in.Operands()
	case in.Op.IsCall() && !in.Has(digest.Deferred):
		operands = (&ir.Edge{Site: in}).Inputs()
		if role, ok := ir.Role[catalog.Read](in.Library()); ok {
			listed := destinations(in.Library(), role)
			operands = append(operands, slices.DeleteFunc(listed, func(v ir.Instr) bool {
				return slices.Contains(operands, v)
			})...)
		}
	}
	return slices.DeleteFunc(operands, func(v ir.Instr) bool {
		v = v.Unboxed()
		return !v.Op.IsAddress() && (v.Class < digest.Scalar || v.Class == digest.Function || v.Op == digest.Const || catalog.IsContext(v.Type()))
	})
}

// matters reports whether w can change the answer. A search that is not Deep asks
// which object a value is, and writing to a part of it does not change that.
func (w write) matters(overlap ir.Overlap, mode Mode) bool {
	if mode&encoded != 0 && !overlap.Covers && w.through.Has(digest.Unencoded) {
		return false
	}
	if mode&Deep != 0 || overlap.Rest != nil {
		return true
	}
	bare := w.through.Unboxed()
	return overlap.Covers && (!w.instr.Op.IsCall() || bare.Op.IsAddress() && bare.Class != digest.Struct || bare.Class == digest.Scalar ||
		ir.Is[catalog.Decode](w.instr.Library()))
}

// A cursor is a place in the walk back through a function's writes.
type cursor struct {
	block ir.Block
	next  digest.Ref
	goal
}

// recall walks back from a task's point to the definition of its root, and
// deals with each write on the way.
func (s *search) recall(t task) {
	writes := s.writesFor(t)
	if len(writes) == 0 {
		s.define(t.root, t.goal)
		return
	}
	fn, home := t.root.Func, t.root.Block()
	floating := t.root.Ref >= fn.Blocks[len(fn.Blocks)-1].End
	todo := s.starts(t)
	type visit struct {
		block ir.Block
		mode  Mode
	}
	seen := map[visit]bool{}
	for len(todo) > 0 {
		s.tracer.Solver.Spend(1)
		c := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		from := fn.Start(c.block)
		defined := c.block == home && (floating || t.root.Ref <= c.next)
		if defined && !floating {
			from = t.root.Ref
		}
		// writes is in the order of the code. Find the last one before the cursor.
		last, _ := slices.BinarySearchFunc(writes, c.next, func(w write, next digest.Ref) int {
			return int(w.instr.Ref - next)
		})
		if last > 0 && writes[last-1].instr.Ref >= from {
			if c.mode&(Presence|Types) != 0 && !s.mayRun(c.block, c.mode) {
				continue
			}
			for i := last - 1; i >= 0 && writes[i].instr == writes[last-1].instr; i-- {
				s.written(writes[i], task{root: t.root, before: writes[i].instr.Ref, goal: c.goal})
			}
			continue
		}
		if defined {
			s.define(t.root, c.goal)
			continue
		}
		for _, pred := range fn.Blocks[c.block].Preds {
			g, feasible := s.back(pred, c.block, writes, t.root, c.goal)
			if key := (visit{pred, g.mode}); feasible && !seen[key] {
				seen[key] = true
				todo = append(todo, cursor{pred, fn.Blocks[pred].End, g})
			}
		}
	}
}

// replacing returns the writes that may make root another object. A connection is
// asked for at each of its calls, none of which does.
func (t *Tracer) replacing(root ir.Instr) []write {
	if _, known := t.replacers[root]; !known {
		t.replacers[root] = slices.DeleteFunc(slices.Clone(t.writesTo(root)), func(w write) bool {
			overlap, _ := ir.Overlaps(w.path, nil)
			return !w.matters(overlap, 0)
		})
	}
	return t.replacers[root]
}

// writesFor returns the writes that may change what a task is about, in the order of the code.
func (s *search) writesFor(t task) []write {
	all, key := s.tracer.writesTo(t.root), taskKey{root: t.root.Ref, want: t.want}
	writes, known := s.writes[key]
	if known {
		return writes
	}
	if len(all) > shortList && t.path == nil && t.mode&Deep == 0 {
		all = s.tracer.replacing(t.root)
	}
	s.tracer.Solver.Spend(len(all) / shortList)
	for _, w := range all {
		if _, ok := ir.Overlaps(w.path, t.path); !ok {
			continue
		}
		w.path = s.resolve(w.path, t.mode)
		if overlap, ok := ir.Overlaps(w.path, t.path); ok && w.matters(overlap, t.mode) &&
			!s.spares(w, overlap, t.mode) {
			writes = append(writes, w)
		}
	}
	if len(all) > shortList {
		if s.writes == nil {
			s.writes = map[taskKey][]write{}
		}
		s.writes[key] = writes
	}
	return writes
}

func (s *search) starts(t task) []cursor {
	fn := t.root.Func
	if t.before != exit {
		block, next := locate(fn, t.before)
		return []cursor{{block, next, t.goal}}
	}
	var cursors []cursor
	for ret := range fn.Each(digest.Return) {
		cursors = append(cursors, cursor{ret.Block(), ret.Ref, t.goal})
	}
	if len(cursors) == 0 { // it never returns, so all that it does counts
		for b, block := range fn.Blocks {
			cursors = append(cursors, cursor{ir.Block(b), block.End, t.goal})
		}
	}
	return cursors
}

// back takes a goal from a block to a predecessor. A branch between them matters
// if it decides whether the value is written.
func (s *search) back(pred, block ir.Block, writes []write, root ir.Instr, g goal) (goal, bool) {
	fn := root.Func
	// Every option in a list is applied, so one that writes hides what was there.
	if slices.ContainsFunc(writes, func(w write) bool {
		if !callsEach(w.instr) {
			return false
		}
		loops := w.instr.Loops()
		return loops[len(loops)-1].Head == block && !loops[len(loops)-1].Has(pred) && g.path != nil && s.sets(w, g)
	}) {
		return g, false
	}
	branch, ok := fn.Branch(pred, block)
	if !ok || g.mode&Presence == 0 {
		return g, true
	}
	if tested, empty, ok := Emptiness(branch); ok && !empty {
		source, path := tested.Source()
		if overlap, _ := ir.Overlaps(path, g.path); source == root &&
			overlap == (ir.Overlap{Covers: true, Certain: true}) {
			return g.with(filled), true
		}
	}
	decides := slices.ContainsFunc(writes, func(w write) bool {
		arm := func(b ir.Block) bool { return len(fn.Blocks[b].Preds) == 1 && fn.Dominates(b, w.instr.Block()) }
		return (arm(branch.Other) || branch.To == w.instr.Block() && arm(branch.To)) && s.sets(w, g)
	})
	if !decides {
		return g, true
	}
	return s.crossed(branch, ir.Instr{}, g)
}

// sets reports whether w visibly gives the goal's part a value.
func (s *search) sets(w write, g goal) bool {
	probe := s.tracer.newSearch(s.frame, g.mode)
	probe.asked = s.asked
	root, _ := w.through.Place()
	g.trail = nil
	unchanged := task{root: root, before: w.instr.Ref, goal: g}
	probe.written(w, unchanged)
	return probe.out.size() > 0 || slices.ContainsFunc(probe.todo, func(t task) bool { return t.root != root })
}

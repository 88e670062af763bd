package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A write is an instruction that may change a part of a value: a Store, or a
// call or closure that is given a way to it.
type write struct {
	instr   program.Instr
	through program.Instr // the address, argument or captured variable
	path    *program.Path // from the root to through
}

// writesTo returns the writes in root's function that name root. A write through
// an alias is found only if the search meets the assignment that made the alias.
func (t *Tracer) writesTo(root program.Instr) []write {
	byRoot, ok := t.writes[root.Func]
	if !ok {
		byRoot = map[program.Instr][]write{}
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

func writable(in program.Instr) []program.Instr {
	var operands []program.Instr
	switch {
	case in.Op == digest.Store:
		return []program.Instr{in.Arg(0)}
	case in.Op == digest.Closure:
		operands = in.Operands()
	case in.Op.IsCall() && !in.Has(digest.Deferred):
		operands = (&program.Edge{Site: in}).Inputs()
		if role, ok := program.Role[catalog.Read](in.Library()); ok && in.Library().Operand(role.From).Valid() {
			operands = append(operands, destinations(in.Library(), role)...)
		}
	}
	return slices.DeleteFunc(operands, func(v program.Instr) bool {
		v = v.Unboxed()
		return !v.Op.IsAddress() && (v.Class < digest.Scalar || v.Class == digest.Function || v.Op == digest.Const || catalog.IsContext(v.Type()))
	})
}

// matters reports whether w can change the answer. A search that is not Deep asks
// which object a value is, and writing to a part of it does not change that.
func (w write) matters(overlap program.Overlap, mode Mode) bool {
	if mode&encoded != 0 && !overlap.Covers && w.through.Has(digest.Unencoded) {
		return false
	}
	if mode&Deep != 0 || overlap.Rest != nil {
		return true
	}
	bare := w.through.Unboxed()
	return overlap.Covers && (!w.instr.Op.IsCall() || bare.Op.IsAddress() && bare.Class != digest.Struct || bare.Class == digest.Scalar ||
		program.Is[catalog.Decode](w.instr.Library()))
}

// A cursor is a place in the walk back through a function's writes.
type cursor struct {
	block program.Block
	next  digest.Ref
	goal
}

// recall walks back from a task's point to the definition of its root, and
// deals with each write on the way.
func (s *search) recall(t task) {
	var writes []write
	for _, w := range s.writesTo(t.root) {
		if _, ok := program.Overlaps(w.path, t.path); ok {
			w.path = s.resolve(w.path)
		}
		if overlap, ok := program.Overlaps(w.path, t.path); ok && w.matters(overlap, t.mode) {
			writes = append(writes, w)
		}
	}
	if len(writes) == 0 {
		s.define(t.root, t.goal)
		return
	}
	fn, home := t.root.Func, t.root.Block()
	floating := t.root.Ref >= fn.Blocks[len(fn.Blocks)-1].End
	todo := s.starts(t)
	type visit struct {
		block program.Block
		mode  Mode
	}
	seen := map[visit]bool{}
	for len(todo) > 0 {
		c := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		from := fn.Start(c.block)
		defined := c.block == home && (floating || t.root.Ref <= c.next)
		if defined && !floating {
			from = t.root.Ref
		}
		// writes is in the order of the code. Find the last one before the cursor.
		last, _ := slices.BinarySearchFunc(writes, c.next, func(w write, next digest.Ref) int { return int(w.instr.Ref - next) })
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
			cursors = append(cursors, cursor{program.Block(b), block.End, t.goal})
		}
	}
	return cursors
}

// back takes a goal from a block to a predecessor. A branch between them matters
// if it decides whether the value is written.
func (s *search) back(pred, block program.Block, writes []write, root program.Instr, g goal) (goal, bool) {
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
		if overlap, _ := program.Overlaps(path, g.path); source == root && overlap == (program.Overlap{Covers: true, Certain: true}) {
			return g.with(filled), true
		}
	}
	decides := slices.ContainsFunc(writes, func(w write) bool {
		arm := func(b program.Block) bool { return len(fn.Blocks[b].Preds) == 1 && fn.Dominates(b, w.instr.Block()) }
		return (arm(branch.Other) || branch.To == w.instr.Block() && arm(branch.To)) && s.sets(w, g)
	})
	if !decides {
		return g, true
	}
	return s.crossed(branch, program.Instr{}, g)
}

// sets reports whether w visibly gives the goal's part a value.
func (s *search) sets(w write, g goal) bool {
	probe := &search{Tracer: s.Tracer, frame: s.frame, out: &summary{}}
	root, _ := w.through.Place()
	g.trail = nil
	unchanged := task{root: root, before: w.instr.Ref, goal: g}
	probe.written(w, unchanged)
	return len(probe.out.origins.list) > 0 || slices.ContainsFunc(probe.todo, func(t task) bool { return t.root != root })
}

// written deals with one write. behind is the task that goes on past it.
func (s *search) written(w write, behind task) {
	overlap, _ := program.Overlaps(w.path, behind.path)
	switch w.instr.Op {
	case digest.Store:
		s.assigned(w.instr, w.instr.Arg(1), w.path, behind)
	case digest.Closure:
		s.captured(w, overlap, behind)
	default:
		called := false
		for _, e := range s.Targets(s.frame, w.instr) {
			if e.Kind != program.Direct {
				continue
			}
			if called = true; e.Func == nil {
				s.writtenByLibrary(e, w, behind)
			} else {
				s.writtenByCallee(e, w, overlap, behind)
			}
		}
		if !called {
			s.queue(behind)
		}
	}
}

// assigned deals with a write of value to a path from the task's root.
func (s *search) assigned(by, value program.Instr, path *program.Path, behind task) {
	overlap, ok := program.Overlaps(path, behind.path)
	if ok && (overlap.Covers || behind.mode&Deep != 0) {
		g := behind.part(overlap.Rest)
		if !overlap.Covers {
			g = g.derived(by)
		}
		// Through a pointer, what counts is what it points to when that is read.
		if !value.Class.Shared() && !value.Op.IsAddress() || knownFilled(value, by.Block()) {
			g = g.when(by)
		}
		if behind.mode&Derived == 0 && intoStripe(by, path) {
			g = g.after(Step{Kind: Set, Instr: by})
		}
		s.follow(value, g)
	}
	switch {
	case !ok || !overlap.Covers || !overlap.Certain:
		s.queue(behind)
	case behind.mode&(Presence|Behind) == Presence && overlap.Rest != nil && by.Op == digest.Store && intoStripe(by, path):
		behind.goal = behind.with(Behind).after(Step{Kind: Erased, Instr: by})
		s.queue(behind)
	}
}

func intoStripe(by program.Instr, path *program.Path) bool {
	return by.Op.IsCall() && catalog.IsStripe(by.Symbol().Package()) ||
		path.Any(func(s program.Selector) bool { return catalog.IsStripe(s.Owner.Package()) })
}

func (s *search) writtenByCallee(e *program.Edge, w write, overlap program.Overlap, behind task) {
	param, path := passedAs(e, w.through, overlap.Rest)
	if param < 0 || behind.mode&Thorough == 0 && s.fixed(path) {
		s.queue(behind)
		return
	}
	g := behind.part(path)
	untouched := question{param, want{s.Program.Portable(path), g.mode, g.divisor}}
	recursive := &summary{open: []openQuestion{{question: untouched}}}
	s.descend(e, query{value: digest.Ref(param)}, g, recursive, func(arg program.Instr, next goal) {
		if arg == e.Passes(param) && next.path == untouched.path {
			next.path, next.at = behind.path, behind.at
			s.queue(task{root: behind.root, before: behind.before, goal: next})
		} else {
			s.follow(arg, next)
		}
	})
	if !overlap.Certain || !overlap.Covers {
		s.queue(behind)
	}
}

// fixed reports whether a path leads to an object through fields that are
// never written except in a struct that its own function has just made. That
// is so of most wiring, and spares a search of every method that is called.
func (t *Tracer) fixed(path *program.Path) bool {
	return path != nil && !path.StartsWithElement() && !path.Any(func(s program.Selector) bool {
		if s.Kind != program.ByField {
			return false
		}
		field := s.Owner.Member(s.Name)
		changes, ok := t.changing[field]
		if !ok {
			changes = s.Owner == "" || s.Class < digest.Pointer && s.Class != digest.Struct || slices.ContainsFunc(t.Program.Stores(field), func(store program.Instr) bool {
				root, _ := store.Arg(0).Place()
				return root.Op != digest.Alloc
			})
			t.changing[field] = changes
		}
		return changes
	})
}

// passedAs returns the parameter of e's Func that holds v, and the path from it
// to v's part rest.
func passedAs(e *program.Edge, v program.Instr, rest *program.Path) (int, *program.Path) {
	for i := range e.Func.Params() {
		switch arg := e.Passes(i); {
		case arg == v:
			return i, rest
		case arg.Valid() && arg.Op == digest.List && slices.Contains(arg.Args, v.Ref):
			return i, v.Func.Program.Path(program.Selector{Kind: program.ByAny}, rest)
		}
	}
	return -1, nil
}

// captured adds what a closure writes to a variable, whenever it may be called.
func (s *search) captured(w write, overlap program.Overlap, behind task) {
	if fn := s.Program.Func(w.instr.Symbol()); fn != nil && overlap.Covers {
		runs := s.implied(program.Edge{Site: w.instr, Kind: program.Capture, Symbol: fn.Symbol, Func: fn, Via: w.instr})
		free := digest.Ref(fn.Params() + slices.Index(w.instr.Args, w.through.Ref))
		origins, writes := len(s.out.origins.list), false
		s.descend(runs, query{value: free}, behind.part(overlap.Rest), &summary{}, func(arg program.Instr, next goal) {
			if next.path == nil || int(next.path.Index) != int(free)-fn.Params() || next.path.Rest != s.Program.Portable(overlap.Rest) {
				writes = true
				next.at = behind.at
				s.follow(arg, next)
			}
		})
		if (writes || len(s.out.origins.list) > origins) && behind.mode&(Presence|Deep) != 0 {
			behind.mode |= filled
		}
	}
	s.queue(behind)
}

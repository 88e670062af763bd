package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// written deals with one write. behind is the task that goes on past it.
func (s *search) written(w write, behind task) {
	overlap, _ := ir.Overlaps(w.path, behind.path)
	switch w.instr.Op {
	case digest.Store:
		if value := w.instr.Arg(1); value.Op == digest.Load && value.Class.Shared() && value.Arg(0) == w.through {
			s.queue(behind) // "return v" assigns a named result to itself
			return
		}
		s.assigned(w.instr, w.instr.Arg(1), w.path, behind)
	case digest.Closure:
		s.captured(w, overlap, behind)
	default:
		called := false
		for _, e := range s.tracer.Targets(s.frame, w.instr, isPlainCall).Edges {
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

// isPlainCall leaves out the edges by which a router passes a request on: what a
// later handler writes is of no concern to the code before it.
func isPlainCall(e *ir.Edge) bool { return e.Kind == ir.Direct && e.Part == nil && !e.Router.Valid() }

// assigned deals with a write of value to a path from the task's root.
func (s *search) assigned(by, value ir.Instr, path *ir.Path, behind task) {
	overlap, ok := ir.Overlaps(path, behind.path)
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
	case behind.mode&(Presence|Behind) == Presence && overlap.Rest != nil && by.Op == digest.Store &&
		intoStripe(by, path):
		behind.goal = behind.with(Behind).after(Step{Kind: Erased, Instr: by})
		s.queue(behind)
	}
}

func intoStripe(by ir.Instr, path *ir.Path) bool {
	return by.Op.IsCall() && catalog.IsStripe(by.Symbol().Package()) ||
		path.Any(func(s ir.Selector) bool { return catalog.IsStripe(s.Owner.Package()) || isKeyHeader(s) })
}

func (s *search) writtenByCallee(e *ir.Edge, w write, overlap ir.Overlap, behind task) {
	param, path := passedAs(e, w.through, overlap.Rest)
	if param < 0 || s.tracer.fixed(path) {
		s.queue(behind)
		return
	}
	if s.scannedThrough(e, param, path, behind.goal) {
		return
	}
	g := behind.part(path)
	untouched := s.program.Portable(path)
	s.descend(e, query{value: digest.Ref(param)}, g, func(arg ir.Instr, next goal) {
		if arg == e.Passes(param) && next.path == untouched {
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

// spares reports whether a call or closure of the user's is sure to leave some wiring as it is.
func (s *search) spares(w write, overlap ir.Overlap, mode Mode) bool {
	visible := w.instr.Op.IsCall() && w.instr.Library() == nil ||
		w.instr.Op == digest.Closure && (!w.through.Op.IsAddress() || w.through.Class == digest.Struct)
	return visible && mode&(Deep|Presence) == 0 && s.tracer.fixed(overlap.Rest)
}

// fixed reports whether a path leads to an object through fields that are
// never written except in a struct that its own function has just made. That
// is so of most wiring, and spares a search of every method that is called.
func (t *Tracer) fixed(path *ir.Path) bool {
	return path != nil && !path.IsElement() && t.unchanging(path)
}

func (t *Tracer) unchanging(path *ir.Path) bool {
	if path == nil {
		return true
	}
	fixed, known := t.fixities[path]
	switch {
	case known:
		return fixed
	case path.Rest != nil:
		fixed = t.unchanging(t.Program.Path(path.Selector, nil)) && t.unchanging(path.Rest)
	case path.Kind != ir.ByField:
		fixed = true
	case path.Owner != "" && (path.Class.Shared() || path.Class == digest.Struct):
		fixed = !slices.ContainsFunc(t.Program.Stores(path.Owner.Member(path.Name)), func(store ir.Instr) bool {
			root, _ := store.Arg(0).Place()
			return root.Op != digest.Alloc
		})
	}
	t.fixities[path] = fixed
	return fixed
}

// passedAs returns the parameter of e's Func that holds v, and the path from it
// to v's part rest.
func passedAs(e *ir.Edge, v ir.Instr, rest *ir.Path) (int, *ir.Path) {
	for i := range e.Func.Params() {
		switch arg := e.Passes(i); {
		case arg == v:
			return i, rest
		case arg.Valid() && arg.Op == digest.List && slices.Contains(arg.Args, v.Ref):
			return i, v.Func.Program.Path(ir.Selector{Kind: ir.ByAny}, rest)
		}
	}
	return -1, nil
}

// captured adds what a closure writes to a variable, whenever it may be called.
func (s *search) captured(w write, overlap ir.Overlap, behind task) {
	if fn := s.program.Func(w.instr.Symbol()); fn != nil && overlap.Covers {
		if s.foldedByIterator(w, fn, overlap.Rest, behind) {
			return
		}
		runs := s.tracer.implied(ir.Edge{Site: w.instr, Kind: ir.Capture, Symbol: fn.Symbol, Func: fn, Via: w.instr})
		free := digest.Ref(fn.Params() + slices.Index(w.instr.Args, w.through.Ref))
		origins, writes, keeps := s.out.size(), false, false
		s.descend(runs, query{value: free}, behind.part(overlap.Rest), func(arg ir.Instr, next goal) {
			if next.path == nil || int(next.path.Index) != int(free)-fn.Params() ||
				next.path.Rest != s.program.Portable(overlap.Rest) {
				writes = true
				next.at = behind.at
				s.follow(arg, next)
			} else {
				keeps = true
			}
		})
		if !keeps && w.path == nil && behind.path == nil && overwritesFirst(w, fn.Instr(free)) {
			return
		}
		if (writes || s.out.size() > origins) && behind.mode&(Presence|Deep) != 0 {
			behind.mode |= filled
		}
	}
	s.queue(behind)
}

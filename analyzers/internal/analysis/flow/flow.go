// Package flow finds the paths from each trigger to each Stripe write, with the
// scopes and guards on them.
//
// It is a forward data-flow analysis over the graph of contexts. What each call
// adds is worked out once for its node. A state is followed on from a node only if
// it is new there: if it has another trigger, other kinds of scope, or another
// grade of guard within one of them, or if it shows a scope's line or lacks a
// precaution for the first time. So the states at a node are bounded by its
// triggers times the scopes that lead to it, and not by the number of paths. Each
// state keeps the one chain of calls on which it was first seen, as its witness.
package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// A Path is the witness of one state at a Stripe write.
type Path struct {
	Trigger Trigger
	Frame   *value.Frame // of the function that makes the call
	Call    ir.Instr     // the call in Frame that is being taken
	Write   *ir.Edge     // set once it has arrived
	Node    *reach.Node  // the context of Frame

	Scopes  []Scope // outermost first
	History guard.History
	Doubt   *guard.Doubt // something before the call that may be a guard

	Checks   []Check
	Limits   []guard.Limit
	Finishes []Finish
	Batch    Region // the innermost loop whose passes are for different things, if there is one

	reads  []guard.Check   // those that a later write may yet turn into a Check
	Writes []guard.Reached // to storage, on every way to the call
	last   *Hop
	entry  *guard.Entry
	verb   string // that it is taken to have, until a route says

	// The receive that a handoff brought it to, and the one whose worker it has started with no scope.
	handed, awaits ir.Instr

	junction *junction // of its latest state
}

// A Hop is one call of a path.
type Hop struct {
	Arc    *reach.Arc
	Frame  *value.Frame
	Notes  []finding.Step // on the loops around it
	before *Hop
}

// Hops returns the calls of p, from its outermost function on.
func (p *Path) Hops() []*Hop {
	var hops []*Hop
	for h := p.last; h != nil; h = h.before {
		hops = append(hops, h)
	}
	slices.Reverse(hops)
	return hops
}

// Matched reports whether what was found in one of p's frames is true of p: whether no call
// on the way there was left with the context of others.
func (p *Path) Matched(f *value.Frame) bool {
	for h := p.last; h != nil; h = h.before {
		if h.Arc.Mismatched && h.Frame.Depth < f.Depth {
			return false
		}
	}
	return true
}

// CallIn returns the call that p takes in one of its frames.
func (p *Path) CallIn(f *value.Frame) ir.Instr {
	call := p.Call
	for at := p.Frame; at != f && at.Parent != nil; at = at.Parent {
		call = at.Edge.Site
	}
	return call
}

// Frames returns p's frames, from one of them to the last. nil stands for the first.
func (p *Path) Frames(from *value.Frame) []*value.Frame {
	var frames []*value.Frame
	for f := p.Frame; f != nil && (from == nil || f.Depth >= from.Depth); f = f.Parent {
		frames = append(frames, f)
	}
	slices.Reverse(frames)
	return frames
}

// Steps returns the Frames from one on, each with the call that p takes in it.
func (p *Path) Steps(from *value.Frame) []guard.Step {
	var steps []guard.Step
	for _, f := range p.Frames(from) {
		steps = append(steps, guard.Step{Frame: f, Call: p.CallIn(f)})
	}
	return steps
}

// A Region is a part of a frame, with all that it calls.
type Region struct {
	Frame *value.Frame
	scope.Region
}

// Contains reports whether l, which is on the same path, lies in the region.
func (r Region) Contains(l value.Location) bool {
	if l.Frame != r.Frame {
		return !l.Frame.Detached() && l.Frame.Depth > r.Frame.Depth
	}
	return r.Region.Contains(l.Anchor())
}

// A Scope is a scope in one frame of a path.
type Scope struct {
	scope.Scope
	Frame *value.Frame
}

// Contains reports whether l, which is on the same path, lies in the scope.
func (s Scope) Contains(l value.Location) bool { return Region{s.Frame, s.Region}.Contains(l) }

// A Check is a prior check: a search at Stripe, or a read of what the path goes on to write.
type Check struct {
	guard.Check
	Write guard.Reached // of a read; it has no Action for a search
}

// A Walker finds the paths of one program.
type Walker struct {
	// Heeds, if not nil, picks the functions whose guards are wanted. Precautions are then left out too.
	Heeds func(*ir.Func) bool

	program *ir.Program
	graph   *reach.Graph
	guards  *guard.Simulator
	scopes  *scope.Finder
	// inspect is told of each write in each context, so that it can ask that
	// context what a judgement will rest on.
	inspect func(*value.Frame, *ir.Edge)

	served      []string // see verbs
	finishing   map[finish]map[*ir.Func]bool
	entered     map[*reach.Node][]scope.Scope
	sites       map[siteKey]*site
	arcs        map[arcKey]*passage
	lookups     map[lookup]bool
	needed      map[parameter]bool // see needs
	lookupSteps int
	moving      *ir.Leads // to the writes that may move money

	seen  map[signature]*visit
	todo  []*Path
	paths []*Path

	unscoped map[ir.Instr]bool // the receives that have a sender in no scope

	junctions int // how many there are
}

// NewWalker returns a Walker.
func NewWalker(
	p *ir.Program, graph *reach.Graph, guards *guard.Simulator, scopes *scope.Finder,
	inspect func(*value.Frame, *ir.Edge),
) *Walker {
	return &Walker{
		program:   p,
		graph:     graph,
		guards:    guards,
		scopes:    scopes,
		inspect:   inspect,
		finishing: finishingFuncs(p),
		entered:   map[*reach.Node][]scope.Scope{},
		sites:     map[siteKey]*site{},
		arcs:      map[arcKey]*passage{},
		lookups:   map[lookup]bool{},
		needed:    map[parameter]bool{},
	}
}

// Paths returns the paths to the writes, in a fixed order. A write that no way
// leads to, as in dead code, gets a path from its own function.
func (w *Walker) Paths(writes []*ir.Edge) []*Path {
	w.moving = ir.LeadingTo(slices.DeleteFunc(slices.Clone(writes), func(e *ir.Edge) bool {
		write, known := ir.Role[catalog.Write](e)
		return known && !write.Moves
	}))
	for {
		w.walk()
		if !w.graph.Refine() && !w.rootUnreached(writes) {
			return w.withoutIdleStarts(w.paths)
		}
	}
}

func (w *Walker) rootUnreached(writes []*ir.Edge) (added bool) {
	reached := map[*ir.Func]bool{}
	for _, p := range w.paths {
		reached[p.Frame.Func] = true
	}
	for _, e := range writes {
		if !reached[e.Site.Func] && w.graph.AddRoot(e.Site.Func) {
			added = true
		}
	}
	w.graph.Refine()
	return added
}

// walk goes breadth first, so that each witness is a shortest one.
func (w *Walker) walk() {
	w.seen, w.unscoped, w.paths = map[signature]*visit{}, map[ir.Instr]bool{}, nil
	for _, root := range w.graph.Roots {
		if root.Live {
			w.todo = []*Path{{Trigger: rootTrigger(root), Frame: root.Frame, Node: root}}
		}
		for ; len(w.todo) > 0; w.todo = w.todo[1:] {
			p := w.todo[0]
			w.graph.Attempt(p.Frame.Func, func() { w.visit(*p) })
		}
	}
}

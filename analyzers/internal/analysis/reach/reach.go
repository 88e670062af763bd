// Package reach unfolds the part of the call graph that leads to Stripe into a
// graph of contexts, in which each dynamic call has only the targets that the
// wiring on the way to it allows.
//
// A node is a function in one context, and a context is not a chain of calls but
// the answers that its callers give to whatever was asked of it: which closure a
// parameter holds, what a key is made of. So a cycle of calls is a cycle of nodes.
//
// The graph is found by partition refinement. A call goes to the first node of its
// target that it agrees with. As later stages ask more of that node, the call is
// checked again, and is moved to another or a new node if it no longer agrees. A
// call never returns to a node that it has left, and a function's nodes are bounded
// by its [value.Quota], so the refinement ends.
package reach

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Graph holds the contexts on the ways to some Stripe writes.
type Graph struct {
	Roots []*Node // in a fixed order
	// Failed holds why the work on some function was given up. What that function
	// calls is still analysed, as if nothing called it.
	Failed map[*ir.Func]error

	values  *value.Tracer
	paying  *ir.Leads
	follows func(*ir.Edge) bool
	funcs   []*ir.Func // those that lead to a write
	nodes   []*Node
	byFunc  map[*ir.Func][]*Node
	byFrame map[*value.Frame]*Node
	groups  map[groupKey]*group
	todo    []*Arc // those that have no node yet
}

// A Node is a function in one context.
type Node struct {
	Frame  *value.Frame // the first call that had this context
	Arcs   []*Arc       // in the order of the code
	Number int          // among the graph's nodes
	Live   bool         // some way from it leads to a write

	binary string // the main package that it runs in, or ""
	group  *group
	into   []*Arc
}

// Merged reports whether n stands for calls that there was no room to tell apart.
func (n *Node) Merged() bool { return n.Frame.Detached() }

// An Arc is a call that may be made in a context.
type Arc struct {
	From, To *Node // To is nil for a write
	Edge     *ir.Edge
	Evidence payment.Evidence // that the call can go there
	Number   int              // among From's arcs
	// Mismatched says that To is the context of other calls, which answer some question otherwise.
	Mismatched bool

	checked int // how many of the questions to To it is known to agree on
}

type groupKey struct {
	fn      *ir.Func
	receive *digest.Instr
	binary  string
	merged  bool
}

// A group holds the nodes that a call may share.
type group struct {
	nodes sieve
	quota value.Quota
	rest  *Node // for the calls beyond the quota
}

// A sieve finds the one node that a call may agree with. It is a node, or a question
// on which two nodes differed with a sieve for each answer, or empty.
type sieve struct {
	node *Node
	on   value.Difference
	next map[uint64]*sieve
}

func (s *sieve) by(answer uint64) *sieve {
	if s.next[answer] == nil {
		s.next[answer] = new(sieve)
	}
	return s.next[answer]
}

// New returns the graph for the writes that paying leads to.
func New(values *value.Tracer, paying *ir.Leads) *Graph {
	dropIdleRoutes(values, paying)
	g := newGraph(values, paying)
	for _, fn := range g.funcs {
		if !isCalled(fn) {
			g.AddRoot(fn)
		}
	}
	g.Refine()
	return g
}

func newGraph(values *value.Tracer, paying *ir.Leads) *Graph {
	g := &Graph{
		Failed:  map[*ir.Func]error{},
		values:  values,
		paying:  paying,
		follows: paying.Edge,
		byFunc:  map[*ir.Func][]*Node{},
		byFrame: map[*value.Frame]*Node{},
		groups:  map[groupKey]*group{},
	}
	for _, fn := range values.Program.Funcs {
		if paying.Func(fn) {
			g.funcs = append(g.funcs, fn)
		}
	}
	return g
}

func isCalled(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Callers, func(e *ir.Edge) bool { return e.Kind != ir.Handoff })
}

// AddRoot starts flows at fn, as if nothing called it. It reports whether that is new.
func (g *Graph) AddRoot(fn *ir.Func) bool {
	root := g.values.Root(fn)
	if fn.Glue || fn.Foreign() || slices.ContainsFunc(g.byFunc[fn], func(n *Node) bool { return n.Frame == root }) {
		return false
	}
	g.Roots = append(g.Roots, g.add(root, fn.Binary()))
	g.settle()
	return true
}

// Attempt runs one task on behalf of a function, and notes it if that fails.
func (g *Graph) Attempt(fn *ir.Func, task func()) bool {
	err := g.values.Solver.Attempt(task)
	if err != nil && g.Failed[fn] == nil {
		g.Failed[fn] = err
	}
	return err == nil
}

// add makes a node, with an arc for each call that its context allows.
func (g *Graph) add(f *value.Frame, binary string) *Node {
	n := &Node{Frame: f, Number: len(g.nodes), binary: binary}
	g.nodes, g.byFunc[f.Func] = append(g.nodes, n), append(g.byFunc[f.Func], n)
	g.byFrame[f] = n
	wanted := func(e *ir.Edge) bool { return g.follows(e) && (e.Func == nil || e.Func.LinkedInto(binary)) }
	for site := range f.Func.All() {
		if !slices.ContainsFunc(site.Edges(), wanted) {
			continue
		}
		g.Attempt(f.Func, func() {
			if !g.values.FitsCase(f, site) {
				return
			}
			targets := g.values.Targets(f, site, wanted)
			for _, e := range targets.Edges {
				arc := &Arc{From: n, Edge: e, Evidence: targets.Evidence, Number: len(n.Arcs)}
				if e.Guessed {
					arc.Evidence = max(arc.Evidence, payment.Assumed)
				}
				if n.Merged() && e.Via.Valid() && len(site.Edges()) > 1 {
					arc.Evidence = payment.Unknown
				}
				n.Arcs = append(n.Arcs, arc)
			}
		})
	}
	for _, arc := range slices.Backward(n.Arcs) {
		if arc.Edge.Func != nil {
			g.todo = append(g.todo, arc)
		}
	}
	return n
}

// settle gives each arc a node, depth first.
func (g *Graph) settle() {
	for len(g.todo) > 0 {
		arc := g.todo[len(g.todo)-1]
		g.todo = g.todo[:len(g.todo)-1]
		g.place(arc)
	}
}

func (g *Graph) place(arc *Arc) {
	from := arc.From
	f := from.Frame.Enter(arc.Edge)
	key := groupKey{f.Func, f.Receive().Instr, from.binary, from.Merged()}
	if g.groups[key] == nil {
		g.groups[key] = new(group)
	}
	peers := g.groups[key]
	arc.To = nil
	var difference value.Difference
	agrees := func(n *Node) (same bool) {
		d, differs, asked := g.values.Differs(f, n.Frame, 0)
		if difference = d; !differs {
			arc.To, arc.checked = n, asked
		}
		return !differs
	}
	place := &peers.nodes
	compared := g.Attempt(f.Func, func() {
		for outer := from.Frame; outer != nil; outer = outer.Parent {
			// A recursive call most likely stays in its context.
			if n := g.byFrame[outer]; outer.Func == f.Func && n != nil && n.group == peers && agrees(n) {
				return
			}
		}
		for place.next != nil {
			difference, place = place.on, place.by(g.values.Answer(f, place.on))
		}
		if old := place.node; old != nil && !agrees(old) {
			own, other := g.values.Answer(f, difference), g.values.Answer(old.Frame, difference)
			*place = sieve{on: difference, next: map[uint64]*sieve{other: {node: old}}}
			place = place.by(own)
		}
	})
	switch {
	case arc.To != nil:
	case compared && peers.quota.Admit(g.values.Novelty(f, difference)):
		arc.To = g.add(f, from.binary)
		arc.To.group, place.node = peers, arc.To
	default:
		if peers.rest == nil {
			peers.rest = g.add(g.values.AnyCall(f.Func), from.binary)
		}
		arc.To = peers.rest
	}
}

// Size returns the number of nodes.
func (g *Graph) Size() int { return len(g.nodes) }

// Solver returns the one that counts the steps of the analysis.
func (g *Graph) Solver() *fixpoint.Solver { return g.values.Solver }

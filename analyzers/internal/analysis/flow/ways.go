package flow

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A state has one witness, but stands for every chain of calls that came to it.
// Counting those is what lets a baseline excuse the ways that it recorded, and not
// a new handler behind the same dispatcher.

// maxWays keeps a count from overflowing on a diamond of calls.
const maxWays = 1 << 40

// A junction holds the calls by which a state was come to.
type junction struct {
	order   int           // in which it was made
	trigger *digest.Instr // of its state
	links   []link
}

type link struct {
	from *junction // nil at a root
	arc  *reach.Arc
}

// join notes that p has come to j by its last call.
func (p *Path) join(j *junction) {
	j.links = append(j.links, link{p.junction, p.last.Arc})
	p.junction = j
}

// Ways are the chains of calls from its trigger that a path stands for, less those
// that go round a cycle.
type Ways struct {
	Count int
	Calls []ir.Instr // those on them, nearest to the trigger first
	Print uint64     // the same for two paths whose chains differ only within plumbing
}

// Ways returns p's.
func (p *Path) Ways() Ways {
	c := census{arcs: p.arcs(), ways: map[*reach.Node]int{}}
	ways := Ways{Count: max(c.count(p.start()), 1)}
	slices.SortStableFunc(c.calls, func(a, b *reach.Arc) int { return a.From.Frame.Depth - b.From.Frame.Depth })
	marks := []uint64{mark(p.Trigger.At.Position())}
	for _, arc := range c.calls {
		e := arc.Edge
		if ways.Calls = append(ways.Calls, e.Site); relays(e) {
			relay := e.Site.Func.Symbol + " " + Unwrapped(e.Func).Symbol
			marks = append(marks, mark(finding.Position{File: string(relay)}))
		} else if !e.Site.Func.Synthetic {
			marks = append(marks, mark(e.Site.Position()))
		}
	}
	slices.Sort(marks)
	for _, m := range slices.Compact(marks) {
		ways.Print += m
	}
	return ways
}

func mark(at finding.Position) uint64 {
	hash := fnv.New64a()
	hash.Write(binary.AppendUvarint([]byte(at.File), uint64(at.Line)<<16|uint64(at.Column)))
	return hash.Sum64()
}

// Unwrapped returns the method that fn is a value of, or else fn. Each place that
// writes s.Method has a function of its own.
func Unwrapped(fn *ir.Func) *ir.Func {
	if fn.Synthetic && fn.Route == nil {
		for call := range fn.Each(digest.Call) {
			if method := fn.Program.Func(call.Symbol()); method != nil && method.Name() == fn.Name() {
				return method
			}
		}
	}
	return fn
}

// start returns the node that ways are counted from. For a route it is the handler's,
// as the chains through its middleware are all the same request.
func (p *Path) start() *reach.Node {
	for h := p.last; h != nil && h.Frame.Depth >= p.Trigger.Frame.Depth; h = h.before {
		if h.Frame.Func == p.Trigger.Func && p.Trigger.Address != "" {
			return h.Arc.From
		}
	}
	return p.Trigger.Node
}

// arcs returns those that lead to p's state from its trigger, in the order of their nodes and of the code.
func (p *Path) arcs() []*reach.Arc {
	var arcs []*reach.Arc
	seen := map[*junction]bool{p.junction: true}
	for todo := []*junction{p.junction}; len(todo) > 0; todo = todo[1:] {
		for _, l := range todo[0].links {
			arcs = append(arcs, l.arc)
			if l.from != nil && l.from.trigger == p.junction.trigger && !seen[l.from] {
				seen[l.from] = true
				todo = append(todo, l.from)
			}
		}
	}
	slices.SortFunc(arcs, func(a, b *reach.Arc) int { return cmp.Or(a.From.Number-b.From.Number, a.Number-b.Number) })
	return slices.Compact(arcs)
}

// A census counts the chains through some arcs.
type census struct {
	arcs  []*reach.Arc
	ways  map[*reach.Node]int
	calls []*reach.Arc // those that it has counted
}

func (c *census) count(n *reach.Node) int {
	if n == nil {
		return 1
	}
	if ways, ok := c.ways[n]; ok {
		return ways
	}
	c.ways[n] = 0 // for a call that comes back
	ways := 0
	relayed := map[*ir.Func]int{}
	first, _ := slices.BinarySearchFunc(c.arcs, n, func(arc *reach.Arc, n *reach.Node) int {
		return arc.From.Number - n.Number
	})
	for _, arc := range c.arcs[first:] {
		if arc.From != n {
			break
		}
		c.calls = append(c.calls, arc)
		more := c.count(arc.To)
		if relays(arc.Edge) {
			target := Unwrapped(arc.Edge.Func)
			more, relayed[target] = max(more-relayed[target], 0), max(more, relayed[target])
		}
		ways = min(ways+more, maxWays)
	}
	c.ways[n] = ways
	return ways
}

// relays reports whether a call only passes on the one that its function was given,
// as a middleware, a decorator or a transaction helper does:
//
//	if tx != nil { return work(ctx) }
//	...
//	return work(withTx(ctx))
//
// Such calls are one way between them, or a branch in shared plumbing would double
// every known hazard behind it.
func relays(e *ir.Edge) bool {
	if e.Func == nil || !e.Via.Valid() {
		return false
	}
	decorates := e.Site.Func.Method && e.Site.Func.Symbol.Name() == e.Func.Symbol.Name()
	return decorates || e.Site.Op == digest.Apply || e.Part != nil || e.Router.Valid() || e.Adapted()
}

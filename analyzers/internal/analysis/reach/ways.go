package reach

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
)

// maxWays keeps a count from overflowing on a diamond of calls.
const maxWays = 1 << 40

// A Census counts the chains of calls from each node to one write, leaving out
// those that go round a cycle.
type Census struct {
	write *ir.Edge
	leads map[*Node][]*Arc // the arcs of each node that lead to the write
	ways  map[*Node]int
}

// Census returns the counts for a write.
func (g *Graph) Census(write *ir.Edge) *Census {
	c := &Census{write: write, leads: map[*Node][]*Arc{}, ways: map[*Node]int{}}
	var todo []*Arc
	for _, n := range g.byFunc[write.Site.Func] {
		for _, arc := range n.Arcs {
			if arc.Edge == write {
				todo = append(todo, arc)
			}
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		from := todo[0].From
		if c.leads[from] == nil {
			todo = append(todo, from.into...)
		}
		c.leads[from] = append(c.leads[from], todo[0])
	}
	return c
}

// Ways returns how many chains lead from n to the write.
func (c *Census) Ways(n *Node) int {
	if n == nil {
		return 1
	}
	if ways, ok := c.ways[n]; ok {
		return ways
	}
	c.ways[n] = 0 // for a call that comes back
	ways := 0
	for _, arc := range c.leads[n] {
		ways = min(ways+c.Ways(arc.To), maxWays)
	}
	c.ways[n] = ways
	return ways
}

// Sites returns up to limit of the calls on those chains, nearest first.
func (c *Census) Sites(n *Node, limit int) []ir.Instr {
	var sites []ir.Instr
	seen := map[*Node]bool{n: true}
	for todo := []*Node{n}; len(todo) > 0 && len(sites) < limit; todo = todo[1:] {
		for _, arc := range c.leads[todo[0]] {
			if !slices.Contains(sites, arc.Edge.Site) {
				sites = append(sites, arc.Edge.Site)
			}
			if arc.To != nil && !seen[arc.To] {
				seen[arc.To] = true
				todo = append(todo, arc.To)
			}
		}
	}
	return sites[:min(len(sites), limit)]
}

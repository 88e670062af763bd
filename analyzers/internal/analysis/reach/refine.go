package reach

import (
	"math"
	"slices"
)

// Refine moves each call that no longer agrees with its node, and starts flows at
// whatever is left unreached. It reports whether the graph has changed.
func (g *Graph) Refine() (changed bool) {
	for g.recheck() || g.believeRegistries() || g.rootLeftovers() {
		changed = true
	}
	g.markLive()
	return changed
}

func (g *Graph) recheck() (moved bool) {
	solver := g.Solver()
	for again := true; again; {
		again = false
		for _, n := range slices.Backward(g.nodes) { // callees first, as questions pass on to callers
			for _, arc := range n.Arcs {
				asked, agrees := g.agrees(arc)
				switch again = again || asked; {
				case agrees:
				case solver.Spent() > solver.Budget().Splitting: // each new node asks more of its callers
					arc.Mismatched, arc.checked, moved = true, math.MaxInt, true
				default:
					g.place(arc)
					g.settle()
					moved = true
				}
			}
		}
	}
	return moved
}

// agrees checks an arc against the questions that its node has been asked since it
// was last checked, and reports whether there were any.
func (g *Graph) agrees(arc *Arc) (asked, agrees bool) {
	to := arc.To
	if to == nil || to.Frame.Parent == nil || to.Frame.Asked() <= arc.checked {
		return false, true
	}
	g.Attempt(to.Frame.Func, func() {
		var differs bool
		_, differs, arc.checked = g.values.Differs(arc.From.Frame.Enter(arc.Edge), to.Frame, arc.checked)
		agrees = !differs
	})
	return true, agrees
}

func (g *Graph) markLive() {
	var todo []*Node
	for _, n := range g.nodes {
		n.Live, n.into = false, nil
	}
	for _, n := range g.nodes {
		for _, arc := range n.Arcs {
			if arc.To != nil {
				arc.To.into = append(arc.To.into, arc)
			} else {
				todo = append(todo, n)
			}
		}
	}
	for len(todo) > 0 {
		n := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; !n.Live {
			n.Live = true
			for _, arc := range n.into {
				todo = append(todo, arc.From)
			}
		}
	}
}

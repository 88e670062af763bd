package reach

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// The graph is checked against the coarse call graph. A function that the coarse
// graph reaches and no context does has been ruled out by wiring that was seen. It
// still holds a payment, so it starts flows of its own.

// believeRegistries makes one exception. A list or map of handlers may be added to
// through an alias, after the point at which a context reads it. So a handler that
// is put in one, and that no context reaches, is taken to run wherever the coarse
// graph says.
func (g *Graph) believeRegistries() (added bool) {
	for _, fn := range g.funcs {
		if len(g.byFunc[fn]) > 0 {
			continue
		}
		for _, e := range fn.Callers {
			if !readsRegistry(e) {
				continue
			}
			for _, n := range g.byFunc[e.Site.Func] {
				if fn.LinkedInto(n.binary) {
					arc := &Arc{From: n, Edge: e, Evidence: payment.Assumed, Number: len(n.Arcs)}
					n.Arcs, g.todo, added = append(n.Arcs, arc), append(g.todo, arc), true
				}
			}
		}
	}
	g.settle()
	return added
}

func readsRegistry(e *ir.Edge) bool {
	if !e.Via.Valid() || e.Kind == ir.Handoff || e.Adapted() || e.Router.Valid() || e.Part != nil {
		return false
	}
	_, path := e.Via.Source()
	return path.Any(ir.Selector.IsElement) && path.Any(func(s ir.Selector) bool { return s.Kind == ir.ByField })
}

// rootLeftovers starts flows at the functions that have no node. Callers go first,
// so that their callees are seen in context.
func (g *Graph) rootLeftovers() (added bool) {
	tried := map[*ir.Func]bool{}
	var visit func(*ir.Func)
	visit = func(fn *ir.Func) {
		if len(g.byFunc[fn]) > 0 || tried[fn] || !g.paying.Itself(fn) {
			return
		}
		tried[fn] = true
		for _, e := range fn.Callers {
			visit(e.Site.Func)
		}
		if len(g.byFunc[fn]) == 0 && !(fn.Synthetic && fn.Route == nil) && g.AddRoot(fn) {
			added = true
		}
	}
	// Routes go first: the coarse graph lets any middleware call any handler.
	for _, fn := range g.funcs {
		if fn.Route != nil && len(g.byFunc[fn]) == 0 && g.AddRoot(fn) {
			added = true
		}
	}
	for _, fn := range g.funcs {
		visit(fn)
	}
	return added
}

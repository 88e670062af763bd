package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A middleware that tests the verb guards only some routes. Inside a route the verb
// is known. Around a whole router it is not yet, so the path goes on once for each
// verb, and ends at a route that takes another.

// usualVerb is taken for a route that accepts any.
const usualVerb = "POST"

// requests returns p as it enters its function, once for each request that this can tell apart.
func (w *Walker) requests(p Path) []Path {
	fn := p.Frame.Func
	if fn.Route != nil && fn.Route.Blurred && p.Doubt == nil {
		p.Doubt = &guard.Doubt{
			Instr: fn.Instr(0), Why: "too many routers lead to this route to tell which middleware it has",
		}
	}
	if route := fn.Route; route != nil && route.Verb != "" && p.verb != "" {
		if route.Verb != p.verb {
			return nil
		}
		p.verb = ""
	}
	if !p.inside(payment.Request) && !p.inside(payment.Consumer) {
		return []Path{p}
	}
	known := guard.Request{Verb: p.Trigger.Verb, Procedure: p.Trigger.procedure}
	var paths []Path
	for _, verb := range w.verbsFor(p) {
		q := p
		q.verb, q.entry = verb, w.guards.Serving(p.entry, fn, guard.Request{Verb: verb, Procedure: known.Procedure})
		leads := func(arc *reach.Arc) bool { return len(w.passage(arc, q.entry).arrivals) > 0 }
		if slices.ContainsFunc(p.Node.Arcs, leads) {
			paths = append(paths, q)
		} else if verb == usualVerb { // it is for other verbs alone, so nothing is taken for granted
			paths = nil
			break
		}
	}
	if len(paths) == 0 {
		p.entry = w.guards.Serving(p.entry, fn, known)
		return []Path{p}
	}
	return paths
}

// verbsFor returns the verbs to try p's function with: none, unless it is a
// middleware that tests one which is not known yet.
func (w *Walker) verbsFor(p Path) []string {
	switch {
	case p.Trigger.Verb != "" || !passesOn(p.Node) || !w.guards.Tests(p.Frame.Func, catalog.Asks{}):
		return nil
	case p.verb != "":
		return []string{p.verb}
	}
	return w.verbs()
}

// passesOn reports whether all that a function does on the way to Stripe is call one handler.
func passesOn(n *reach.Node) bool {
	return !slices.ContainsFunc(n.Arcs, func(arc *reach.Arc) bool {
		next := arc.Edge.Via
		return !next.Valid() || !next.SameSource(n.Arcs[0].Edge.Via)
	})
}

// verbs returns the usual verb, and those of the routes that lead to Stripe.
func (w *Walker) verbs() []string {
	if w.served == nil {
		w.served = []string{usualVerb}
		for _, fn := range w.program.Funcs {
			other := fn.Route != nil && fn.Route.Verb != "" && !slices.Contains(w.served, fn.Route.Verb)
			if other && w.guards.Paying().Func(fn) {
				w.served = append(w.served, fn.Route.Verb)
			}
		}
	}
	return w.served
}

// strayed reports whether p went on for an unusual verb, and has met no route for it.
func (p Path) strayed() bool { return p.verb != "" && p.verb != usualVerb }

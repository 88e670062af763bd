package reach

import (
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
)

// dropIdleRoutes takes out of paying the routes whose handlers lead to no write. For
// all that the call graph knows, middleware may call any handler, and a service has
// hundreds of routes, each of which would need a context of every middleware.
//
// If a middleware pays by itself, one such route is kept for each verb and list of
// middleware that it is in. The others would say the same of it.
func dropIdleRoutes(values *value.Tracer, paying *ir.Leads) {
	var routes, handlers, middleware []*ir.Func
	for _, fn := range values.Program.Funcs {
		if fn.Route != nil && fn.Route.Handlers != nil && paying.Func(fn) {
			routes, handlers = append(routes, fn), append(handlers, fn.Route.Handlers...)
		} else if !fn.Synthetic && paying.Itself(fn) && len(passesOnTo(fn)) > 0 {
			middleware = append(middleware, fn)
		}
	}
	// A route's next handler is tried by itself.
	busy := tryAlone(values, paying, handlers, func(e *ir.Edge) bool { return e.Part == nil })
	metered := map[*ir.Route]bool{}
	pays := tryAlone(values, paying, middleware, func(e *ir.Edge) bool { return !passesOn(e) })
	for _, fn := range middleware {
		for _, route := range passesOnTo(fn) {
			metered[route] = metered[route] || pays(fn)
		}
	}
	kept := map[string]bool{}
	for _, fn := range routes {
		switch chain := fmt.Sprint(fn.Route.Verb, fn.Route.Middleware); {
		case slices.ContainsFunc(fn.Route.Handlers, busy):
		case metered[fn.Route] && !kept[chain]:
			kept[chain] = true
		default:
			paying.Drop(fn)
		}
	}
}

// tryAlone returns a test of whether one of some functions leads to a write by the edges
// that follows picks. Each is tried for all its callers together, which errs towards yes.
func tryAlone(
	values *value.Tracer, paying *ir.Leads, funcs []*ir.Func, follows func(*ir.Edge) bool,
) func(*ir.Func) bool {
	trial := newGraph(values, paying)
	trial.follows = func(e *ir.Edge) bool { return paying.Edge(e) && follows(e) }
	for _, fn := range funcs {
		if f := values.AnyCall(fn); trial.byFrame[f] == nil && paying.Ever(fn) {
			trial.add(f, "")
			trial.settle()
		}
	}
	for trial.recheck() || trial.believeRegistries() {
	}
	trial.markLive()
	return func(fn *ir.Func) bool {
		n := trial.byFrame[values.AnyCall(fn)]
		return n != nil && n.Live || len(trial.Failed) > 0
	}
}

// passesOn reports whether e goes on to the rest of a route's chain.
func passesOn(e *ir.Edge) bool { return e.Func != nil && e.Func.Chained && e.Func.Route == nil }

// passesOnTo returns the routes that fn may be a middleware of.
func passesOnTo(fn *ir.Func) []*ir.Route {
	var routes []*ir.Route
	for in := range fn.All() {
		for _, e := range in.Edges() {
			if passesOn(e) {
				routes = append(routes, e.Func.Within)
			}
		}
	}
	return routes
}

package reach

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
)

// dropIdleRoutes takes out of paying the routes whose handlers lead to no write. For
// all that the call graph knows, middleware may call any handler, and a service has
// hundreds of routes, each of which would need a context of every middleware.
//
// A handler is tried by itself, as whatever may call it does, which errs towards
// keeping its route. Middleware that pays by itself starts flows of its own if none of
// its routes is kept.
func dropIdleRoutes(values *value.Tracer, paying *ir.Leads) {
	trial := newGraph(values, paying)
	trial.follows = func(e *ir.Edge) bool { return paying.Edge(e) && e.Part == nil } // a route's next handler is tried by itself
	var routes []*ir.Func
	for _, fn := range values.Program.Funcs {
		if fn.Route == nil || fn.Route.Handlers == nil || !paying.Func(fn) {
			continue
		}
		routes = append(routes, fn)
		for _, handler := range fn.Route.Handlers {
			if f := values.AnyCall(handler); trial.byFrame[f] == nil && paying.Ever(handler) {
				trial.add(f, "")
				trial.settle()
			}
		}
	}
	for trial.recheck() || trial.believeRegistries() {
	}
	if len(trial.Failed) > 0 {
		return
	}
	trial.markLive()
	for _, fn := range routes {
		if !slices.ContainsFunc(fn.Route.Handlers, func(handler *ir.Func) bool {
			n := trial.byFrame[values.AnyCall(handler)]
			return n != nil && n.Live
		}) {
			paying.Drop(fn)
		}
	}
}

package analysis

import (
	"maps"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// wanted returns the packages of the libraries that the catalog lacks, and that are
// handed code on a path to Stripe or begin something around it.
func wanted(paths []*flow.Path) []string {
	packages := map[string]bool{}
	seen := map[*ir.Func]bool{}
	note := func(e *ir.Edge) {
		p := e.Site.Func.Program
		if path := e.Symbol.Package(); e.Func == nil && catalog.IsDependency(path) && !p.Owns(e.Symbol) && !p.Catalog.Knows(e.Symbol) {
			packages[path] = true
		}
	}
	for _, path := range paths {
		for _, h := range path.Hops() {
			if e := h.Arc.Edge; e.Kind == ir.Callback {
				note(e.Runner)
			}
			if fn := h.Frame.Func; !seen[fn] {
				seen[fn] = true
				for _, e := range slices.Concat(handedTo(fn), enclosing(fn)) {
					note(e)
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(packages))
}

// handedTo returns the calls that are given fn as a value, where nothing is seen to run it.
func handedTo(fn *ir.Func) []*ir.Edge {
	var calls []*ir.Edge
	if len(fn.Callers) > 0 {
		return nil
	}
	for _, maker := range fn.Program.Makers(fn) {
		for call := range maker.Func.All() {
			if call.Library() != nil && call.Uses(maker) {
				calls = append(calls, call.Library())
			}
		}
	}
	return calls
}

// enclosing returns the calls of fn whose names say that they begin a transaction.
func enclosing(fn *ir.Func) []*ir.Edge {
	var calls []*ir.Edge
	for call := range fn.All() {
		if e := call.Library(); e != nil {
			if role, _ := fn.Program.Catalog.NamedOn("", e.Symbol.Name()); role == (catalog.Begin{}) {
				calls = append(calls, e)
			}
		}
	}
	return calls
}

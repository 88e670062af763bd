package callgraph

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A layer is one middleware or handler of a route.
type layer struct {
	ir.Alias
	chain  catalog.Chain // how it is called
	method digest.Method // that is called, if it is an object
	ends   bool          // it is a handler, and is given nothing to go on to

	added  ir.Instr    // the call that adds it
	rank   int         // a lower one comes first, whenever it is added
	prefix string      // of the paths that it is for
	gates  []ir.Branch // those that can keep it from being added
	varies bool        // it is that of some row of a table, and perhaps not this route's
}

// layersOf returns the middleware among args that runs on a chain. A library's own
// is left out, and so is taken to pass each request on once.
func (t *routeTable) layersOf(args []ir.Instr, w view, chain catalog.Chain) []layer {
	var layers []layer
	for _, arg := range args {
		given := w.of(arg)
		ranks, rank := map[ir.Alias]int{}, 0
		// The search stops at each function, so that what a constructor has captured
		// is still found through its call.
		step := func(v ir.Alias) []ir.Alias {
			option, carries := ir.Role[catalog.Carry](v.Value.Library())
			switch {
			case carries && option.IsFor(chain):
				rank = option.Rank
				return beside(v, v.Value.Library().From(option.From)...)
			case v.Value.Class == digest.Function || v.Value.Op == digest.Box && isOwnObject(v.Value):
				ranks[v] = rank
				return nil
			}
			return stepBack(v)
		}
		for _, s := range sources(given, step) {
			l := layer{Alias: s.Alias, chain: chain, added: w.at, rank: ranks[s.Alias], varies: isRowField(given.Value)}
			l.gates = slices.DeleteFunc(slices.Clone(s.gates), testsForNil)
			layers = append(layers, t.called(l)...)
		}
	}
	return layers
}

// testsForNil reports whether a gate is open if something is there. A guard that is
// skipped only for want of its store counts.
func testsForNil(gate ir.Branch) bool {
	tested, empty, ok := gate.Emptiness()
	return ok && !empty && tested.Class >= digest.Pointer
}

// called returns l once for each function or method of it that the chain calls.
func (t *routeTable) called(l layer) []layer {
	l = l.unadapted()
	if l.ends {
		return []layer{l}
	}
	if l.Value.Class == digest.Function {
		fn := t.body(l.Value)
		if fn == nil || l.chain == catalog.WrapStream {
			return nil
		}
		if l.chain == catalog.Resume && fn.Params() == catalog.WrapHandler.Arity() { // fiber takes a plain handler too
			l.chain, l.ends = catalog.WrapHandler, true
		}
		return []layer{l}
	}
	var layers []layer
	for rank, name := range l.chain.Methods() {
		if method, ok := t.w.types.methods[l.Value.Symbol()].find(name); ok && t.w.Func(method.Func) != nil {
			l.method = method
			l.rank = rank
			layers = append(layers, l)
		}
	}
	return layers
}

// unadapted returns the net/http handler or middleware that l only adapts to its chain.
func (l layer) unadapted() layer {
	if role, ok := ir.Role[catalog.Adapt](l.Value.Unboxed().Library()); ok {
		l.Value = l.Value.Unboxed().Arg(0)
		l.chain, l.ends = catalog.WrapHandler, !role.Middleware
	}
	return l
}

// body returns a visible function that v may be, or nil.
func (t *routeTable) body(v ir.Instr) *ir.Func {
	if n := t.w.node(v); n != nil {
		for _, l := range n.labels {
			if fn := t.w.Func(l.function); fn != nil {
				return fn
			}
		}
	}
	return nil
}

// covers reports whether a prefix, which may have parameters such as ":id", starts a path.
func covers(prefix, path string) bool {
	want, got := strings.Split(strings.TrimRight(prefix, "/*"), "/"), strings.Split(path, "/")
	if len(want) > len(got) {
		return false
	}
	return prefix == "" || slices.EqualFunc(want, got[:len(want)], func(want, got string) bool {
		return strings.HasPrefix(want, ":") || strings.EqualFold(want, got)
	})
}

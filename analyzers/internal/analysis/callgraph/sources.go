package callgraph

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Set-up code runs once and keeps its routers, containers and lists in plain
// variables and fields. So this file follows them with a search that ignores the
// order of writes, and knows only the last few calls that have led to a value: enough
// to tell apart the routers that one helper makes.

// A source is a value that another comes from.
type source struct {
	ir.Alias
	gates []ir.Branch // those that can keep it out of its list
}

// sources returns, in the order of the code, where v may come from. step gives the
// values that one is a copy of, and a value for which it gives none is a source.
func sources(v ir.Alias, step func(ir.Alias) []ir.Alias) []source {
	found := search(v, step)
	for i := range found {
		found[i].Call = ownCall(found[i].Alias)
	}
	return found
}

// ownCall returns a's Call, unless that is one of the function around a's own.
func ownCall(a ir.Alias) *ir.Chain {
	if a.Call != nil && a.Call.Func != a.Value.Func {
		return nil
	}
	return a.Call
}

// search is sources, but a value of a closure may come with a call of the function around that.
func search(v ir.Alias, step func(ir.Alias) []ir.Alias) []source {
	var found []source
	gated := map[ir.Alias]bool{}
	var visit func(ir.Alias, []ir.Branch)
	visit = func(v ir.Alias, gates []ir.Branch) {
		if !v.Value.Valid() || v.Value.Op == digest.Const {
			return
		}
		if v.Value.Op.IsCall() {
			gates = slices.Concat(gates, gatesOf(v.Value))
		}
		// A value is visited again only if that shows it to be there for certain.
		if was, seen := gated[v]; seen && (!was || len(gates) > 0) {
			return
		}
		gated[v] = len(gates) > 0
		earlier := step(v)
		if len(earlier) == 0 {
			if i := slices.IndexFunc(found, func(old source) bool { return old.Alias == v }); i >= 0 {
				found[i].gates = gates
			} else {
				found = append(found, source{v, gates})
			}
		}
		for i, from := range earlier {
			if v.Value.Op == digest.Append && i == 1 {
				gates = slices.Concat(gates, gatesOf(v.Value))
			}
			visit(from, gates)
		}
	}
	visit(v, nil)
	return found
}

// stepBack returns the values that a is a copy of, or holds as a list.
func stepBack(a ir.Alias) []ir.Alias {
	if own := ownStores(a); len(own) > 0 {
		return own
	}
	return stepToAnyStore(a)
}

// ownStores returns what a field holds in the structs that it is read from, if all of
// those are in sight and get it as they are made. So the routers in a wrapper's values stay apart.
func ownStores(a ir.Alias) []ir.Alias {
	v := a.Value
	if v.Op != digest.Field || !v.Func.Program.Owns(v.Symbol()) {
		return nil
	}
	stores := v.Func.Program.Stores(v.Symbol())
	later := func(store ir.Instr) bool {
		return store.Arg(0).Op != digest.Field || store.Arg(0).Arg(0).Op != digest.Alloc
	}
	if len(stores) < 2 || slices.ContainsFunc(stores, later) {
		return nil
	}
	var held []ir.Alias
	for _, s := range search(beside(a, v.Arg(0))[0], stepToAnyStore) {
		i := slices.IndexFunc(stores, func(store ir.Instr) bool { return store.Arg(0).Arg(0) == s.Value })
		if i < 0 {
			return nil
		}
		for _, store := range stores[i:] {
			if store.Arg(0).Arg(0) == s.Value {
				held = append(held, beside(s.Alias, store.Arg(1))...)
			}
		}
	}
	return held
}

// stepToAnyStore is stepBack, but takes a field to hold what it does in any struct.
func stepToAnyStore(a ir.Alias) []ir.Alias {
	v, p := a.Value, a.Value.Func.Program
	switch v.Op {
	case digest.Load, digest.Same, digest.Element:
		return beside(a, v.Arg(0))
	case digest.Box:
		if isOwnObject(v) {
			return nil
		}
		return beside(a, v.Operands()...)
	case digest.Phi, digest.List, digest.Append:
		return beside(a, v.Operands()...)
	case digest.Field, digest.Global:
		if alias, ok := p.Alias(v.Symbol()); ok {
			return []ir.Alias{alias}
		}
		if v.Op == digest.Field && !p.Owns(v.Symbol()) {
			return beside(a, v.Operands()...) // as a gin.Engine embeds its RouterGroup
		}
		return beside(a, stored(p.Stores(v.Symbol()))...)
	case digest.Alloc:
		return beside(a, stored(storesTo(v))...)
	case digest.Free:
		var bound []ir.Alias
		for _, maker := range p.Makers(v.Func) {
			variable := ir.Alias{Value: maker.Arg(int(v.Index)), Call: a.Call}
			bound = append(bound, ir.Alias{Value: variable.Value, Call: ownCall(variable)})
		}
		return bound
	case digest.Param:
		return passedFor(a)
	case digest.Result:
		return returnedBy(beside(a, v.Arg(0))[0], int(v.Index))
	case digest.Call, digest.Invoke, digest.Apply:
		return resultOf(a)
	}
	return nil
}

// beside returns values in the same call as a, if they are of its function.
func beside(a ir.Alias, values ...ir.Instr) []ir.Alias {
	all := make([]ir.Alias, len(values))
	for i, v := range values {
		if all[i].Value = v; v.Valid() && v.Func == a.Value.Func {
			all[i].Call = a.Call
		}
	}
	return all
}

// isOwnObject reports whether a Box holds a struct of the user's, whose methods are what matters.
func isOwnObject(box ir.Instr) bool {
	return box.Func.Program.Owns(box.Symbol()) && box.Arg(0).Class != digest.Function
}

// storesTo returns the writes to a local variable, or to its elements.
func storesTo(variable ir.Instr) []ir.Instr {
	var stores []ir.Instr
	for _, user := range variable.Users() {
		switch {
		case len(user.Args) == 0 || user.Arg(0) != variable:
		case user.Op == digest.Store:
			stores = append(stores, user)
		case user.Op == digest.Element, user.Op == digest.Same, user.Op == digest.Load && user.Class.Shared():
			stores = append(stores, storesTo(user)...)
		}
	}
	return stores
}

func stored(stores []ir.Instr) []ir.Instr {
	values := make([]ir.Instr, len(stores))
	for i, store := range stores {
		values[i] = store.Arg(1)
	}
	return values
}

// fieldOf returns what the function that holds a struct stores in a field of it, or none.
func fieldOf(object ir.Instr, field digest.Symbol) ir.Instr {
	for _, store := range object.Func.Program.Stores(field) {
		if addr := store.Arg(0); store.Func == object.Func && addr.Op == digest.Field &&
			addr.Arg(0).SameSource(object) {
			return store.Arg(1)
		}
	}
	return ir.Instr{}
}

func passedFor(param ir.Alias) []ir.Alias {
	calls := param.Value.Func.Callers
	var outer *ir.Chain
	if ownCall(param) != nil {
		calls, outer = []*ir.Edge{param.Call.Edge}, param.Call.Outer
	}
	var passed []ir.Alias
	for _, e := range calls {
		arg := e.Passes(int(param.Value.Index))
		switch handings := e.Handings(); {
		case arg.Valid() && outer == nil && len(handings) > 0:
			for _, call := range handings {
				passed = append(passed, ir.Alias{Value: arg, Call: chainOf(call)})
			}
		case arg.Valid():
			passed = append(passed, ir.Alias{Value: arg, Call: outer})
		case ir.Is[catalog.Subrouter](e.Runner): // the router that it is given is the call's result too
			passed = append(passed, ir.Alias{Value: e.Site, Call: ownCall(ir.Alias{Value: e.Site, Call: param.Call})})
		}
	}
	return passed
}

func resultOf(call ir.Alias) []ir.Alias {
	e := call.Value.Library()
	if len(call.Value.Edges()) == 0 { // a function value that a library has made
		e = &ir.Edge{Site: call.Value}
	}
	if inner := e.Wrapped(); inner.Valid() {
		return beside(call, inner)
	}
	// Such a method returns its receiver.
	if ir.Is[catalog.Use](e) && !ir.Is[catalog.Subrouter](e) || ir.Is[catalog.Tune](e) {
		return beside(call, e.Receiver())
	}
	return returnedBy(call, 0)
}

func returnedBy(call ir.Alias, index int) []ir.Alias {
	outer := edgesOf(ownCall(call))
	outer = outer[:min(len(outer), maxHelpers-1)]
	var results []ir.Alias
	for _, e := range call.Value.Edges() {
		if e.Kind != ir.Direct || e.Func == nil {
			continue
		}
		for ret := range e.Func.Each(digest.Return) {
			if index < len(ret.Args) {
				results = append(results, ir.Alias{
					Value: ret.Arg(index), Call: chainOf(append([]*ir.Edge{e}, outer...)...),
				})
			}
		}
	}
	return results
}

// chainOf returns the chain of some calls, innermost first, up to one that is nil.
func chainOf(calls ...*ir.Edge) *ir.Chain {
	if len(calls) == 0 || calls[0] == nil {
		return nil
	}
	return calls[0].Site.Func.Program.Chain(calls[0], chainOf(calls[1:]...))
}

// edgesOf is the inverse of chainOf.
func edgesOf(chain *ir.Chain) (calls []*ir.Edge) {
	for ; chain != nil; chain = chain.Outer {
		calls = append(calls, chain.Edge)
	}
	return calls
}

// innermost returns the first call of a chain, or nil.
func innermost(chain *ir.Chain) *ir.Edge {
	if chain == nil {
		return nil
	}
	return chain.Edge
}

// callsOf returns the calls of fn, or only nil if a library or nothing calls it.
func callsOf(fn *ir.Func) []*ir.Edge {
	if len(fn.Callers) == 0 || slices.ContainsFunc(fn.Callers, func(e *ir.Edge) bool { return !e.IsDirect() }) {
		return []*ir.Edge{nil}
	}
	return fn.Callers
}

// objectsOf returns the routers or containers that v may be. Each is known by the
// instruction that makes it, in one call of that instruction's function.
func objectsOf(v ir.Alias) []ir.Alias {
	var found []ir.Alias
	for _, s := range sources(v, stepBack) {
		calls := []*ir.Edge{innermost(s.Call)}
		if s.Call == nil {
			calls = callsOf(s.Value.Func)
		}
		for _, call := range calls {
			if object := (ir.Alias{Value: s.Value, Call: chainOf(call)}); !slices.Contains(found, object) {
				found = append(found, object)
			}
		}
	}
	// A generated server has constructors that nobody calls, and makes a router
	// of its own only if it is given none.
	generated := func(object ir.Alias) bool { return isGenerated(object.Value) }
	if own := slices.DeleteFunc(slices.Clone(found), generated); len(own) > 0 {
		return own
	}
	return found
}

func isGenerated(in ir.Instr) bool { return in.Func.Program.Generated(in.Position().File) }

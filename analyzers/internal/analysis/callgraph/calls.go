package callgraph

import (
	"go/token"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func (w *builder) dynamicCall(in ir.Instr) {
	via := in.Arg(0)
	known := w.Catalog.Knows(in.Symbol()) && w.replacesBody(in, in.Symbol())
	if in.Op == digest.Invoke && (known || in.Symbol().Owner() == catalog.ResponseType) {
		w.link(ir.Edge{Site: in, Symbol: in.Symbol()})
		return
	}
	if w.iterate(in) {
		return
	}
	w.dynamic = append(w.dynamic, in)
	w.watch(w.node(via), func(l *label) {
		if in.Op == digest.Invoke && l.concrete != "" {
			w.method(ir.Edge{Site: in, Via: via, On: l.concrete}, in.Symbol().Name())
		} else if l.function != "" && w.accepts(in, w.Func(l.function)) {
			w.call(ir.Edge{Site: in, Via: via, Symbol: l.function})
		}
	})
}

// accepts reports whether a call may be of fn, which is nil if it has no body.
func (w *builder) accepts(call ir.Instr, fn *ir.Func) bool {
	if call.Op == digest.Apply {
		return fn == nil || fn.Params() == len(call.Args)-1
	}
	return w.adapts(call, fn)
}

// adapts reports whether a call through a library's interface is a call of fn,
// by way of an adapter such as http.HandlerFunc.
func (w *builder) adapts(call ir.Instr, fn *ir.Func) bool {
	if fn == nil || w.Owns(call.Symbol()) || fn.Params() != len(call.Args)-1 {
		return false
	}
	through := call.Arg(0).Type()
	return through == catalog.HandlerType || len(w.types.interfaces[through].methods) == 1
}

// replacesBody reports whether a row for s speaks in place of any code behind
// it. The exception is a declared scope that is handed no function, whose own
// body is the scope.
func (w *builder) replacesBody(call ir.Instr, s digest.Symbol) bool {
	if _, scope := catalog.Find[catalog.Callback](w.Catalog, s); !scope || !w.Catalog.IsDeclared(s) {
		return true
	}
	return slices.ContainsFunc((&ir.Edge{Site: call}).Arguments(), func(arg ir.Instr) bool {
		return arg.Class == digest.Function
	})
}

// method completes e with the named method of the type e.On.
func (w *builder) method(e ir.Edge, name string) {
	e.Symbol = e.On.Member(name)
	if !w.Owns(e.On) {
		if !w.Catalog.Knows(e.Symbol) && e.Kind == ir.Direct {
			// It may be promoted, and a library's method sets are not digested.
			if known, ok := w.Catalog.Lookalike(name, e.Site.Text()); ok {
				e.Symbol = known
			}
		}
		w.call(e)
		return
	}
	method, ok := w.types.methods[e.On].find(name)
	if !ok || e.Kind == ir.Direct && method.Params != len(e.Site.Args)-1 {
		return
	}
	if len(method.Via) > 0 && w.Func(e.Symbol) == nil {
		w.types.promote(e.On, method)
	}
	w.call(e)
}

// call completes e with the body of e.Symbol, if it is visible and no row of the
// catalog speaks in its place.
func (w *builder) call(e ir.Edge) {
	e.Func = w.Func(e.Symbol)
	declared := w.Catalog.IsDeclared(e.Symbol) && (e.Kind != ir.Direct || w.replacesBody(e.Site, e.Symbol))
	modelled := e.Func != nil && (e.Func.Foreign() && w.Catalog.Knows(e.Symbol) || w.Modelled(e.Func))
	if declared || modelled {
		e.Func = nil
	}
	e.Unseen = e.Func == nil && !declared && w.Broken(e.Symbol)
	if e.Func != nil || e.Kind == ir.Direct {
		w.link(e)
	}
}

func (w *builder) link(edge ir.Edge) {
	if edge.Via.Valid() { // a label can come by more than one way
		if w.edges[edge] {
			return
		}
		w.edges[edge] = true
	}
	e, site := &edge, edge.Site
	w.Link(e)
	if e.Func == nil {
		w.library(e)
		return
	}
	if e.Kind == ir.Handoff {
		return
	}
	for i := range e.Func.Params() {
		if param := w.node(e.Func.Instr(digest.Ref(i))); param != nil {
			w.assign(e.Passes(i), param)
		}
	}
	if e.Kind == ir.Direct && (site.Class == digest.Tuple || site.Has(digest.Wired)) {
		w.results(e)
	}
}

func (w *builder) results(e *ir.Edge) {
	taken := []ir.Instr{e.Site}
	if e.Site.Class == digest.Tuple {
		taken = nil
		// SSA takes a tuple apart as soon as it has it, conversions between.
		for in := range e.Site.Func.Span(e.Site.Ref+1, e.Site.Func.Blocks[e.Site.Block()].End) {
			if in.Op.IsCall() {
				break
			}
			if in.Op == digest.Result && in.Args[0] == e.Site.Ref {
				taken = append(taken, in)
			}
		}
	}
	for _, result := range taken {
		if to := w.node(result); to != nil {
			key := nodeKey{fn: e.Func, ref: returned}
			if result.Op == digest.Result {
				key.result = result.Index
			}
			w.connect(w.nodeAt(key), to)
			if result.Class == digest.Map || result.Has(digest.Channels) {
				w.connect(to, w.nodeAt(key))
			}
		}
	}
}

// library adds the flows and callbacks of a call whose body is not visible.
func (w *builder) library(e *ir.Edge) {
	if role, ok := ir.Role[catalog.Holds](e); ok {
		w.contain(e, role)
		return
	}
	wired := slices.ContainsFunc(e.Site.Args, func(arg digest.Ref) bool {
		return e.Site.Func.Instr(arg).Has(digest.Wired)
	})
	if !wired && !ir.Is[catalog.Callback](e) || isWiring(e) {
		return
	}
	if role, ok := ir.Role[catalog.Copy](e); ok {
		w.connect(w.node(e.Operand(role.From)), w.node(e.Site))
		return
	}
	if inner := e.Wrapped(); inner.Valid() {
		w.connect(w.node(inner), w.node(e.Site))
		return
	}
	if role, ok := ir.Role[catalog.Callback](e); ok && role.Func != catalog.Every {
		w.callback(e, handed(e, role), role.Method)
		return
	}
	for _, arg := range e.Arguments() {
		if arg.Class == digest.Function {
			w.callback(e, arg, "")
			if e.Site.Class == digest.Function { // a wrapper around it
				w.connect(w.node(arg), w.node(e.Site))
			}
		}
	}
}

// isWiring reports whether synthetic code stands for what e does with its functions.
func isWiring(e *ir.Edge) bool {
	subrouter, nests := ir.Role[catalog.Subrouter](e)
	routes := ir.Is[catalog.Route](e) || ir.Is[catalog.Use](e) || ir.Is[catalog.Carry](e) || ir.Is[catalog.Adapt](e)
	injects := ir.Is[catalog.Container](e) || ir.Is[catalog.Annotation](e)
	return routes || injects || nests && subrouter.Func == 0
}

// contain lets labels pass through a library's container, which is one node with
// the field or variable that it is kept in.
func (w *builder) contain(e *ir.Edge, role catalog.Holds) {
	root, _ := e.Receiver().Place()
	key := nodeKey{fn: root.Func, ref: root.Ref}
	if holder := e.Receiver().Holder(); holder.Valid() {
		key = nodeKey{symbol: holder.Symbol()}
	}
	w.connect(w.node(e.Operand(role.Value)), w.nodeAt(key))
	if results := e.Site.Results(); len(results) > 0 {
		w.connect(w.nodeAt(key), w.node(results[0]))
	}
}

// iterate runs the body of a range over a library's iterator, and gives it the
// elements of the list.
func (w *builder) iterate(call ir.Instr) bool {
	maker := call.Arg(0).Library()
	role, ok := ir.Role[catalog.Iterates](maker)
	if !ok || call.Op != digest.Apply {
		return false
	}
	if body := w.Func(call.Arg(1).Symbol()); body != nil && body.Params() > 0 {
		w.connect(w.node(maker.Operand(role.List)), w.node(body.Instr(digest.Ref(body.Params()-1))))
	}
	w.link(ir.Edge{Site: call, Symbol: maker.Symbol})
	return true
}

// handed returns the function or object that a library is given to run. One that
// comes in a struct is found only if the struct is filled in beside the call.
func handed(e *ir.Edge, role catalog.Callback) ir.Instr {
	if role.Field == "" {
		return e.Operand(role.Func)
	}
	name := e.Site.Func.Program.Fields(nil, role.Field).Name
	for store := range e.Site.Func.Each(digest.Store) {
		if store.Arg(0).Op == digest.Field && store.Arg(0).Symbol().Name() == name {
			return store.Arg(1)
		}
	}
	return ir.Instr{}
}

func (w *builder) callback(runner *ir.Edge, via ir.Instr, method string) {
	w.watch(w.node(via), func(l *label) {
		e := ir.Edge{Site: runner.Site, Kind: ir.Callback, Runner: runner, Via: via, Symbol: l.function, On: l.concrete}
		if l.function != "" {
			w.call(e)
		}
		for _, m := range w.types.methods[l.concrete].methods {
			if m.Name == method || method == "*" && token.IsExported(m.Name) {
				w.method(e, m.Name)
			}
		}
	})
}

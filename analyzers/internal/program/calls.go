package program

import (
	"go/token"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func (w *wiring) dynamicCall(in Instr) {
	via := in.Arg(0)
	if in.Op == digest.Invoke && w.Catalog.Knows(in.Symbol()) && w.replacesBody(in, in.Symbol()) {
		w.link(Edge{Site: in, Symbol: in.Symbol()})
		return
	}
	w.dynamic = append(w.dynamic, in)
	w.watch(w.node(via), func(l *label) {
		if in.Op == digest.Invoke && l.concrete != "" {
			w.method(Edge{Site: in, Via: via, On: l.concrete}, in.Symbol().Name())
		} else if l.function != "" && (in.Op == digest.Apply || w.adapts(in, w.funcs[l.function])) {
			w.call(Edge{Site: in, Via: via, Symbol: l.function})
		}
	})
}

// adapts reports whether a call through a library's interface is a call of fn,
// by way of an adapter such as http.HandlerFunc.
func (w *wiring) adapts(call Instr, fn *Func) bool {
	return fn != nil && !w.Owns(call.Symbol()) && fn.Params() == len(call.Args)-1 && len(w.types.interfaces[call.Arg(0).Type()].methods) == 1
}

// replacesBody reports whether a row for s speaks in place of any code behind
// it. The exception is a declared scope that is handed no function, whose own
// body is the scope.
func (w *wiring) replacesBody(call Instr, s digest.Symbol) bool {
	if _, scope := catalog.Find[catalog.Callback](w.Catalog, s); !scope || !w.Catalog.IsDeclared(s) {
		return true
	}
	return slices.ContainsFunc((&Edge{Site: call}).Arguments(), func(arg Instr) bool { return arg.Class == digest.Function })
}

// method completes e with the named method of the type e.On.
func (w *wiring) method(e Edge, name string) {
	e.Symbol = e.On.Member(name)
	if !w.Owns(e.On) {
		if !w.Catalog.Knows(e.Symbol) && e.Kind == Direct {
			// It may be promoted, and a library's method sets are not digested.
			if known, ok := w.Catalog.Lookalike(name, e.Site.Text()); ok {
				e.Symbol = known
			}
		}
		w.call(e)
		return
	}
	method, ok := w.types.methods[e.On].find(name)
	if !ok || e.Kind == Direct && method.Params != len(e.Site.Args)-1 {
		return
	}
	if len(method.Via) > 0 && w.funcs[e.Symbol] == nil {
		w.scan(w.types.promote(e.On, method))
	}
	w.call(e)
}

// call completes e with the body of e.Symbol, if it is visible.
func (w *wiring) call(e Edge) {
	if !w.Catalog.IsDeclared(e.Symbol) || e.Kind == Direct && !w.replacesBody(e.Site, e.Symbol) {
		e.Func = w.funcs[e.Symbol]
	}
	if e.Func != nil || e.Kind == Direct {
		w.link(e)
	}
}

func (w *wiring) link(edge Edge) {
	if edge.Via.Valid() { // a label can come by more than one way
		if w.edges[edge] {
			return
		}
		w.edges[edge] = true
	}
	e, site := &edge, edge.Site
	if site.Func.edges == nil {
		site.Func.edges = map[digest.Ref][]*Edge{}
	}
	site.Func.edges[site.Ref] = append(site.Func.edges[site.Ref], e)
	if e.Func == nil {
		w.external[e.Symbol] = append(w.external[e.Symbol], e)
		w.library(e)
		return
	}
	e.Func.Callers = append(e.Func.Callers, e)
	if e.Kind == Handoff {
		w.senders[e.Via] = append(w.senders[e.Via], e)
		return
	}
	for i := range e.Func.Params() {
		if param := w.node(e.Func.Instr(digest.Ref(i))); param != nil {
			w.assign(e.Passes(i), param)
		}
	}
	if e.Kind == Direct && (site.Class == digest.Tuple || site.Has(digest.Wired)) {
		w.results(e)
	}
}

func (w *wiring) results(e *Edge) {
	taken := []Instr{e.Site}
	if e.Site.Class == digest.Tuple {
		taken = nil
		// SSA takes a tuple apart as soon as it has it, conversions between.
		for in := range e.Site.Func.span(e.Site.Ref+1, e.Site.Func.Blocks[e.Site.Block()].End) {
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
func (w *wiring) library(e *Edge) {
	if !slices.ContainsFunc(e.Site.Args, func(arg digest.Ref) bool { return e.Site.Func.Instr(arg).Has(digest.Wired) }) &&
		!Is[catalog.Callback](e) {
		return
	}
	if role, ok := Role[catalog.Copy](e); ok {
		w.connect(w.node(e.Operand(role.From)), w.node(e.Site))
		return
	}
	if role, ok := Role[catalog.Callback](e); ok && role.Func != catalog.Every {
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

// handed returns the function or object that a library is given to run. One that
// comes in a struct is found only if the struct is filled in beside the call.
func handed(e *Edge, role catalog.Callback) Instr {
	if role.Field == "" {
		return e.Operand(role.Func)
	}
	name := e.Site.Func.Program.Fields(nil, role.Field).Name
	for store := range e.Site.Func.Each(digest.Store) {
		if store.Arg(0).Op == digest.Field && store.Arg(0).Symbol().Name() == name {
			return store.Arg(1)
		}
	}
	return Instr{}
}

func (w *wiring) callback(runner *Edge, via Instr, method string) {
	w.watch(w.node(via), func(l *label) {
		e := Edge{Site: runner.Site, Kind: Callback, Runner: runner, Via: via, Symbol: l.function, On: l.concrete}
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

// guessable reports whether call is through one of the user's own interfaces.
// What fits a library's interface, such as io.Writer, says nothing.
func (w *wiring) guessable(call Instr) bool {
	return call.Op == digest.Invoke && w.Owns(call.Arg(0).Type())
}

func (w *wiring) guess(call Instr, types []digest.Symbol) {
	for _, t := range types {
		w.method(Edge{Site: call, Via: call.Arg(0), On: t}, call.Symbol().Name())
	}
}

func (w *wiring) guessConverted(call Instr) {
	if w.guessable(call) {
		w.guess(call, w.types.convertedTo(call))
	}
}

func (w *wiring) guessLookalike(call Instr) {
	if w.guessable(call) {
		if known, ok := w.Catalog.Lookalike(call.Symbol().Name(), call.Text()); ok {
			w.link(Edge{Site: call, Symbol: known})
		}
	}
}

func (w *wiring) guessFitting(call Instr) {
	if w.guessable(call) {
		w.guess(call, w.types.fitting(call))
	}
}

func (w *wiring) giveUp(call Instr) {
	e := Edge{Site: call, Symbol: call.Symbol(), Unseen: call.Op == digest.Apply || w.Owns(call.Symbol())}
	if field := call.Arg(0).Holder(); call.Op == digest.Apply && field.Valid() && w.Owns(field.Symbol()) {
		e.Symbol = field.Symbol() // its name may tell what it does, as a method's may
	}
	w.link(e)
}

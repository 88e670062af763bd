package callgraph

import (
	"go/token"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// findEscapes notes on each function where it is handed to a library that the catalog
// lacks. It runs last, when all labels have arrived.
func (w *builder) findEscapes() {
	for _, fn := range w.Funcs {
		for in := range fn.All() {
			if in.Op == digest.Store && in.Arg(1).Has(digest.Wired) {
				if holder := in.Arg(0).Holder(); holder.Valid() {
					w.escape(in.Arg(1), ir.Escape{Site: in, To: holder.Symbol()})
				}
			}
			for _, e := range in.Edges() {
				if e.Kind == ir.Direct && (e.Func == nil || e.Func.Foreign()) && in.Op.IsCall() {
					w.escapeThrough(e)
				}
			}
		}
	}
	w.scanNew()
}

func (w *builder) escapeThrough(call *ir.Edge) {
	if !w.leaves(call.Site, call.Symbol) {
		return
	}
	for _, arg := range call.Arguments() {
		w.escape(arg, ir.Escape{Site: call.Site, To: call.Symbol})
		if call.Func != nil && arg.Class == digest.Function {
			w.keepCallbacks(call, arg)
		}
	}
}

// leaves reports whether what a site gives to a symbol passes out of the user's code,
// or out of all the code that was read.
func (w *builder) leaves(site ir.Instr, to digest.Symbol) bool {
	return w.Lacks(to) && !(site.Func.Foreign() && w.Borrowed(to))
}

func (w *builder) escape(v ir.Instr, escape ir.Escape) {
	n := w.node(v)
	if n == nil || len(n.labels) == 0 || !w.leaves(escape.Site, escape.To) {
		return
	}
	for _, l := range n.labels {
		w.mark(w.Func(l.function), escape)
		// An object that goes as an empty interface is mostly there to be printed.
		if l.concrete == "" || !w.Lacks(v.Type()) {
			continue
		}
		called, known := w.types.interfaces[v.Type()]
		for _, m := range w.types.methods[l.concrete].methods {
			if _, inInterface := called.find(m.Name); token.IsExported(m.Name) && (inInterface || !known) {
				w.mark(w.Func(m.Func), escape)
			}
		}
	}
}

func (w *builder) mark(fn *ir.Func, escape ir.Escape) {
	if fn == nil || slices.Contains(fn.Escapes, escape) {
		return
	}
	fn.Escapes = append(fn.Escapes, escape)
	if fn.Synthetic { // the wrapper of a method value
		for call := range fn.All() {
			for _, e := range call.Edges() {
				w.mark(e.Func, escape)
			}
		}
	}
}

// keepCallbacks has a library that was read run the functions that none of its code is
// seen to call, as when it uses reflection. So reading a library never cuts a payment
// off from the retry or transaction around the call that hands it over.
func (w *builder) keepCallbacks(runner *ir.Edge, via ir.Instr) {
	n := w.node(via)
	if n == nil {
		return
	}
	for _, l := range n.labels {
		if fn := w.Func(l.function); fn != nil && !slices.ContainsFunc(fn.Callers, runsValue) {
			w.call(ir.Edge{Site: runner.Site, Kind: ir.Callback, Runner: runner, Via: via, Symbol: l.function})
		}
	}
}

// runsValue reports whether an edge may be where a function runs that a library was given.
func runsValue(e *ir.Edge) bool {
	return e.Via.Valid() && (e.Kind == ir.Direct || e.Site.Func.Foreign())
}

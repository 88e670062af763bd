package callgraph

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// sources returns, in the order of the code, the instructions that v may come
// from: through variables, fields, lists, parameters and results. It ignores
// calling context and the order of writes, which suits code that sets up a
// server once. expand gives the values that a library's result stands for.
func sources(v ir.Instr, expand func(*ir.Edge) []ir.Instr) []ir.Instr {
	var found []ir.Instr
	seen := map[ir.Instr]bool{}
	var visit func(ir.Instr)
	visit = func(v ir.Instr) {
		if !v.Valid() || seen[v] || v.Op == digest.Const {
			return
		}
		seen[v] = true
		earlier := stepBack(v)
		if len(earlier) == 0 {
			earlier = expand(v.Library())
		}
		if len(earlier) == 0 {
			found = append(found, v)
		}
		for _, from := range earlier {
			visit(from)
		}
	}
	visit(v)
	return found
}

// stepBack returns the values that v is a copy of, or holds as a list.
func stepBack(v ir.Instr) []ir.Instr {
	p := v.Func.Program
	switch v.Op {
	case digest.Load, digest.Same, digest.Element:
		return []ir.Instr{v.Arg(0)}
	case digest.Box:
		if isOwnObject(v) {
			return nil
		}
		return v.Operands()
	case digest.Phi, digest.List, digest.Append:
		return v.Operands()
	case digest.Field, digest.Global:
		if alias, ok := p.Alias(v.Symbol()); ok {
			return []ir.Instr{alias.Value}
		}
		if v.Op == digest.Field && !p.Owns(v.Symbol()) {
			return v.Operands() // as a gin.Engine embeds its RouterGroup
		}
		return stored(p.Stores(v.Symbol()))
	case digest.Alloc:
		return stored(slices.DeleteFunc(slices.Collect(v.Func.Each(digest.Store)), func(store ir.Instr) bool {
			root, path := store.Arg(0).Place()
			return root != v || path != nil && !path.IsElement()
		}))
	case digest.Free:
		var bound []ir.Instr
		for _, maker := range p.Makers(v.Func) {
			bound = append(bound, maker.Arg(int(v.Index)))
		}
		return bound
	case digest.Param:
		var passed []ir.Instr
		for _, e := range v.Func.Callers {
			if arg := e.Passes(int(v.Index)); arg.Valid() {
				passed = append(passed, arg)
			} else if ir.Is[catalog.Subrouter](e.Runner) {
				passed = append(passed, e.Site) // the router that it is given is the call's result too
			}
		}
		return passed
	case digest.Result:
		return returnedBy(v.Arg(0), int(v.Index))
	}
	if inner := v.Library().Wrapped(); inner.Valid() {
		return []ir.Instr{inner}
	}
	return returnedBy(v, 0)
}

// isOwnObject reports whether a Box holds a struct of the user's, whose methods are what matters.
func isOwnObject(box ir.Instr) bool {
	return box.Func.Program.Owns(box.Symbol()) && box.Arg(0).Class != digest.Function
}

func stored(stores []ir.Instr) []ir.Instr {
	values := make([]ir.Instr, len(stores))
	for i, store := range stores {
		values[i] = store.Arg(1)
	}
	return values
}

func returnedBy(call ir.Instr, index int) []ir.Instr {
	var results []ir.Instr
	for _, e := range call.Edges() {
		if e.Kind != ir.Direct || e.Func == nil {
			continue
		}
		for ret := range e.Func.Each(digest.Return) {
			if index < len(ret.Args) {
				results = append(results, ret.Arg(index))
			}
		}
	}
	return results
}

// constantText returns the text of v as far as constants spell it, in one call of
// its function. The rest reads "{}".
func constantText(v ir.Instr, call *ir.Chain) string {
	switch {
	case !v.Valid():
		return ""
	case v.Op == digest.Const:
		return v.Text()
	case v.Is("+"):
		return constantText(v.Arg(0), call) + constantText(v.Arg(1), call)
	case v.Op == digest.Param && call != nil && call.Func == v.Func:
		return constantText(call.Passes(int(v.Index)), call.Outer)
	}
	return "{}"
}

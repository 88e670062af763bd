package ir

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Handings returns the calls of a helper such as
//
//	func Map[T, U any](list []T, f func(T) U) []U
//
// that may hand it the target of e, which is its call of f, or that of a closure of its.
// The helper's other callers are nothing to that target. It returns nil for any other edge.
func (e *Edge) Handings() []*Edge {
	if e.Kind != Direct || e.Site.Op != digest.Apply || e.Func == nil {
		return nil
	}
	param := handedParam(e.Via)
	if !param.Valid() {
		return nil
	}
	var calls []*Edge
	for _, call := range param.Func.Callers {
		arg := call.Passes(int(param.Index))
		for arg.Valid() && arg.Op == digest.Same {
			arg = arg.Arg(0)
		}
		if !arg.Valid() || arg.Op != digest.Const && (arg.Op != digest.Closure || arg.Symbol() == e.Symbol) {
			calls = append(calls, call)
		}
	}
	return slices.Clip(calls)
}

// handedParam returns the parameter that v always is, of its own function or of the one around it, or none.
func handedParam(v Instr) Instr {
	if v.Op == digest.Load {
		v = v.Arg(0)
	}
	if makers := v.Func.Program.Makers(v.Func); v.Op == digest.Free && len(makers) == 1 {
		v = makers[0].Arg(int(v.Index))
	}
	if stored := assignments(v); len(stored) == 1 {
		v = stored[0]
	}
	if v.Op != digest.Param {
		return Instr{}
	}
	return v
}

package callgraph

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// maxClimb is how many callers are searched for one that two calls have in common.
// Past it, their order is unknown, and so is the middleware of a route that rests on it.
const maxClimb = 64

// climb returns in and then, for each function that leads to it, the call that
// does so. The nearest come first.
func climb(in ir.Instr) []ir.Instr {
	calls := []ir.Instr{in}
	for i := 0; i < len(calls); i++ { // the list grows
		for _, e := range calls[i].Func.Callers {
			if _, known := callIn(calls, e.Site.Func); !known && len(calls) < maxClimb {
				calls = append(calls, e.Site)
			}
		}
	}
	return calls
}

func callIn(calls []ir.Instr, fn *ir.Func) (ir.Instr, bool) {
	i := slices.IndexFunc(calls, func(call ir.Instr) bool { return call.Func == fn })
	if i < 0 {
		return ir.Instr{}, false
	}
	return calls[i], true
}

// isLater reports whether the nearest function that leads to both calls shows
// that the first never runs before the second. cut says that maxClimb hid that function.
func isLater(first, second ir.Instr) (later, cut bool) {
	calls, others := climb(first), climb(second)
	for _, call := range calls {
		if other, ok := callIn(others, call.Func); ok {
			return call != other && !call.Precedes(other), false
		}
	}
	return false, len(calls) == maxClimb || len(others) == maxClimb
}

// gatesOf returns the branches by which set-up can skip in and still go on:
//
//	if settings.Dedupe { r.Use(once) }
//
// A loop is taken to run, and an error to end the set-up.
func gatesOf(in ir.Instr) []ir.Branch {
	var gates []ir.Branch
	for gate := range in.Gates() {
		err, _ := gate.Failure()
		if loop := in.Func.LoopAt(gate.From); loop == nil && !err.Valid() && goesOn(in.Func, gate.Other) {
			gates = append(gates, gate)
		}
	}
	return gates
}

// gatesAbove is gatesOf for a call and, as long as each has only one, its callers.
func gatesAbove(call ir.Instr) []ir.Branch {
	gates := gatesOf(call)
	seen := map[*ir.Func]bool{}
	for len(call.Func.Callers) == 1 && !seen[call.Func] {
		seen[call.Func] = true
		call = call.Func.Callers[0].Site
		gates = append(gates, gatesOf(call)...)
	}
	return gates
}

// goesOn reports whether fn can return without an error from a block.
func goesOn(fn *ir.Func, from ir.Block) bool {
	seen := fn.NewBlockSet()
	var search func(ir.Block) bool
	search = func(b ir.Block) bool {
		for in := range fn.In(b) {
			if ir.Is[catalog.Exit](in.Library()) {
				return false
			}
			if in.Op == digest.Return {
				return !slices.ContainsFunc(in.Operands(), func(v ir.Instr) bool {
					return v.Class == digest.Error && !v.IsZero()
				})
			}
		}
		return seen.Add(b) && slices.ContainsFunc(fn.Blocks[b].Succs, search)
	}
	return search(from)
}

// isOptional reports whether one of the gates can be shut while all the calls run.
func isOptional(gates []ir.Branch, calls ...ir.Instr) bool {
	return slices.ContainsFunc(gates, func(gate ir.Branch) bool {
		return !slices.ContainsFunc(calls, func(in ir.Instr) bool {
			call, ok := callIn(climb(in), gate.Test.Func)
			return ok && slices.Contains(slices.Collect(call.Gates()), gate)
		})
	})
}

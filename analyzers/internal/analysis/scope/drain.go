package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Drain says whether a batch works off a buffer in its own process's memory.
// No other replica has the same items, so a timer around it is no schedule.
type Drain uint8

// The kinds of drain.
const (
	NoDrain  Drain = iota
	Drops          // what fails is gone
	Requeues       // what fails goes back, for the next pass to send again
)

// drainOf recognises code such as
//
//	taken := t.counts
//	t.counts = map[string]int{}
//	for customer, n := range taken { … }
func drainOf(call ir.Instr, batch *ir.Loop) Drain {
	var buffer digest.Symbol
	call.DependsOn(func(in ir.Instr) bool {
		if batch.Contains(in) && in.Op.IsCall() {
			return false
		}
		for _, fn := range append(callees(in), in.Func) {
			for load := range fn.Each(digest.Load) {
				if (fn != in.Func || load == in) && isBuffer(load) && empties(fn, load.Arg(0).Symbol()) {
					buffer = load.Arg(0).Symbol()
				}
			}
		}
		return buffer != ""
	})
	if buffer == "" {
		return NoDrain
	}
	p := call.Func.Program
	refills := func(in ir.Instr) bool {
		return slices.ContainsFunc(p.Stores(buffer), func(store ir.Instr) bool {
			return !clears(store) && (store == in || slices.Contains(callees(in), store.Func))
		})
	}
	if call.Func.Any(func(in ir.Instr) bool {
		keptOnFailure := in.Op == digest.Delete && call.Precedes(in) && !in.Dominates(call) && onSuccess(in, call)
		return keptOnFailure || call.Reaches(in) && refills(in)
	}) {
		return Requeues
	}
	return Drops
}

func callees(in ir.Instr) []*ir.Func {
	var funcs []*ir.Func
	for _, e := range in.Edges() {
		if e.Func != nil && e.Kind == ir.Direct {
			funcs = append(funcs, e.Func)
		}
	}
	return funcs
}

// isBuffer reports whether a load reads a list or map from a field or variable of the user's.
func isBuffer(load ir.Instr) bool {
	holder := load.Arg(0)
	held := holder.Op == digest.Field || holder.Op == digest.Global
	return held && (load.Class == digest.Slice || load.Class == digest.Map) && load.Func.Program.Owns(holder.Symbol())
}

// empties reports whether fn takes out of a buffer what is in it.
func empties(fn *ir.Func, buffer digest.Symbol) bool {
	return fn.Any(func(in ir.Instr) bool {
		if in.Op != digest.Delete && (in.Op != digest.Store || !clears(in)) {
			return false
		}
		holder := in.Arg(0).Holder()
		root, _ := in.Arg(0).Place()
		return holder.Valid() && holder.Symbol() == buffer && root.Op != digest.Alloc
	})
}

func clears(store ir.Instr) bool {
	v := store.Arg(1)
	return v.IsZero() || v.Op == digest.Make || v.Has(digest.Partial)
}

// onSuccess reports whether in runs only once a call has returned no error.
func onSuccess(in, call ir.Instr) bool {
	for branch := range in.Func.Controls(in.Block()) {
		if err, failed := branch.Failure(); err.Valid() && !failed && err.Uses(call) {
			return true
		}
	}
	return false
}

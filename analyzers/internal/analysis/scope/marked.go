package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A table of steps may say how each is run, by a flag beside its function:
//
//	steps := []step{{run: pay}, {run: ship, retried: true}}
//	...
//	if s.retried { retry(s.run) } else { s.run() }
//
// The search for values takes the rows of a table together, so it finds both functions
// on both branches. Here the flag is read from the literals that hold each function.

// barred reports whether the flags of a table keep every function that pays from e.
// It never says so of a step that would then not be run at all.
func (x *Finder) barred(f *value.Frame, e *ir.Edge) bool {
	for _, operand := range e.Site.Operands() {
		if operand.Class != digest.Function || operand.Op != digest.Load || operand.Arg(0).Op != digest.Field {
			continue
		}
		for gate := range e.Site.Gates() {
			if choosesHow(gate, operand.Arg(0)) && x.allBarred(f, e, operand, gate) {
				return true
			}
		}
	}
	return false
}

// choosesHow reports whether a gate tests a flag of the same struct as the field run,
// and its other way uses that field too.
func choosesHow(gate ir.Branch, run ir.Instr) bool {
	if gate.Test.Op != digest.Load || gate.Test.Arg(0).Op != digest.Field ||
		!gate.Test.Arg(0).Arg(0).SameSource(run.Arg(0)) {
		return false
	}
	return run.Func.Any(func(in ir.Instr) bool {
		return in.Op == digest.Field && in.SameSource(run) && run.Func.Dominates(gate.Other, in.Block())
	})
}

func (x *Finder) allBarred(f *value.Frame, e *ir.Edge, step ir.Instr, gate ir.Branch) (barred bool) {
	p := x.values.Program
	run, flag := step.Arg(0).Symbol(), gate.Test.Arg(0).Symbol()
	if slices.ContainsFunc(p.Stores(flag), func(store ir.Instr) bool { return len(beside(store, run)) == 0 }) {
		return false // it is changed after the step is made
	}
	for _, o := range x.values.Trace(f, step, nil, e.Site, 0) {
		if o.IsEmpty() || o.Kind == value.Outside {
			continue
		}
		if o.Kind != value.Function {
			return false
		}
		fn := p.Func(o.Instr.Symbol())
		if e.Via == step && e.Func != fn || !x.guards.Paying().Ever(fn) {
			continue
		}
		if barred = alwaysMarked(o.Instr, run, flag, !gate.Holds); !barred {
			return false
		}
	}
	return barred
}

// alwaysMarked reports whether a function value goes nowhere but into the field run
// of literals, each of which gives its flag one value.
func alwaysMarked(function ir.Instr, run, flag digest.Symbol, want bool) bool {
	return !slices.ContainsFunc(function.Users(), func(store ir.Instr) bool {
		if store.Op != digest.Store || store.Arg(0).Op != digest.Field || store.Arg(0).Symbol() != run {
			return true
		}
		if root, _ := store.Arg(0).Place(); root.Op != digest.Alloc {
			return true
		}
		marks := beside(store, flag)
		return len(marks) == 0 && want || slices.ContainsFunc(marks, func(mark ir.Instr) bool {
			return mark.Arg(1).Op != digest.Const || mark.Arg(1).IsZero() == want
		})
	})
}

// beside returns the stores to another field of the struct that a store writes to.
func beside(store ir.Instr, field digest.Symbol) (found []ir.Instr) {
	for _, other := range store.Arg(0).Arg(0).Users() {
		if other.Op == digest.Field && other.Symbol() == field {
			found = append(found, slices.DeleteFunc(other.Users(), func(user ir.Instr) bool {
				return user.Op != digest.Store
			})...)
		}
	}
	return found
}

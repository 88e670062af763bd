package analysis

import (
	"maps"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// wanted returns the packages whose code may show what runs a payment again: those that
// the catalog lacks, and that are handed a function on a path to Stripe or enclose a
// call on one. Wanting too much costs only time.
func wanted(p *ir.Program, paths []*flow.Path) []string {
	symbols := map[digest.Symbol]bool{}
	seen := map[ir.Instr]bool{}
	for _, path := range paths {
		for _, h := range path.Hops() {
			call := h.Arc.Edge.Site
			if seen[call] {
				continue
			}
			seen[call] = true
			for _, escape := range call.Func.Escapes {
				symbols[escape.To] = true
			}
			for other := range call.Func.All() {
				if e := other.Library(); e != nil && p.Lacks(e.Symbol) && encloses(e, call) {
					symbols[e.Symbol] = true
				}
			}
		}
	}
	for _, e := range p.External(func(e *ir.Edge) bool { return p.Lacks(e.Symbol) }) {
		if makesOneOf(e, symbols) {
			symbols[e.Symbol] = true
		}
	}

	packages := map[string]bool{}
	for s := range symbols {
		if !p.Owns(s) {
			packages[s.Package()] = true
		}
	}
	return slices.Sorted(maps.Keys(packages))
}

// encloses reports whether a library's call may put a scope or a guard around a call
// of the same function:
//
//	tx, err := db.Begin()             its name says so
//	for m := range queue.Messages()   it makes the channel that drives a loop
//	for clock.Sleep(ctx, time.Hour)   it may pace a loop
//	for { m, err := queue.Next() }    it fetches the work of a loop that walks no list
func encloses(e *ir.Edge, call ir.Instr) bool {
	other := e.Site
	switch role, _ := other.Func.Program.Catalog.NamedOn(e.Symbol.Owner().Name(), e.Symbol.Name()); role.(type) {
	case catalog.Begin, catalog.Acquire:
		return other.Reaches(call)
	}
	drives := func(in ir.Instr) bool { return in.Op == digest.Receive && in.Arg(0).Uses(other) }
	paces := slices.ContainsFunc(e.Arguments(), func(arg ir.Instr) bool { return catalog.IsDuration(arg.Type()) })
	fetches := other != call && other.Has(digest.Fallible) && call.Uses(other)
	return slices.ContainsFunc(call.Loops(), func(loop *ir.Loop) bool {
		return loop.Any(drives) || loop.Contains(other) && (paces || fetches) && !scope.WalksItems(call, loop)
	})
}

// makesOneOf reports whether a call returns the interface that one of some methods
// belongs to. The code behind those is then likely to be in the callee's package.
func makesOneOf(e *ir.Edge, methods map[digest.Symbol]bool) bool {
	for _, result := range e.Site.Results() {
		if result.Class != digest.Dynamic || result.Type() == "" {
			continue
		}
		for method := range methods {
			if method.Owner() == result.Type() {
				return true
			}
		}
	}
	return false
}

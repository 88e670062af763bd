package analysis

import (
	"maps"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// wanted returns the packages whose code may show what runs a payment again: those that
// the catalog lacks, and that are handed a function on a path to Stripe or enclose a
// call on one. Wanting too much costs only time.
func wanted(p *ir.Program, graph *reach.Graph, readable func(string) bool) []string {
	if readable == nil {
		return nil
	}
	symbols := map[digest.Symbol]bool{}
	for call := range payingCalls(graph) {
		for _, escape := range call.Func.Escapes {
			symbols[escape.To] = true
		}
		for other := range call.Func.All() {
			if e := other.Library(); e != nil && p.Lacks(e.Symbol) && encloses(e, call) {
				symbols[e.Symbol] = true
			}
		}
	}
	packages, owners := map[string]bool{}, map[digest.Symbol]bool{}
	for s := range symbols {
		packages[s.Package()], owners[s.Owner()] = !p.Owns(s), true
	}
	// The code behind an interface is likely to be with the function that returns one.
	for _, e := range p.External(func(e *ir.Edge) bool { return p.Lacks(e.Symbol) && !p.Owns(e.Symbol) }) {
		for _, result := range e.Site.Results() {
			if result.Class == digest.Dynamic && result.Type() != "" && owners[result.Type()] {
				packages[e.Symbol.Package()] = true
			}
		}
	}
	maps.DeleteFunc(packages, func(path string, unread bool) bool { return !unread || !readable(path) })
	return slices.Sorted(maps.Keys(packages))
}

// payingCalls returns the calls that lead to Stripe in some context.
func payingCalls(graph *reach.Graph) map[ir.Instr]bool {
	calls, seen := map[ir.Instr]bool{}, map[*reach.Node]bool{}
	for todo := slices.Clone(graph.Roots); len(todo) > 0; todo = todo[1:] {
		for _, arc := range todo[0].Arcs {
			if arc.Edge.Func != nil && (arc.To == nil || !arc.To.Live) {
				continue
			}
			calls[arc.Edge.Site] = true
			if arc.To != nil && !seen[arc.To] {
				seen[arc.To] = true
				todo = append(todo, arc.To)
			}
		}
	}
	return calls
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

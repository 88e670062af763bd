// Package link is a pure function from digests to payment paths.
//
// It walks from each entry point down to each Stripe write, collecting the
// scopes and guards on the way, and at the write asks what the key is made of.
// A function that is reached again with the same scopes, guards and arguments
// is not walked again.
package link

import (
	"context"
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Options say what is linked.
type Options struct {
	Catalog *catalog.Catalog
	Schema  *schema.Schema
	// Whole says that no other package can add to the program, so that what an
	// interface holds may be guessed from method sets.
	Whole bool
	// Steps and Paths bound one walk.
	Steps, Paths int
}

// A Result is what linking found, and what it could not look at.
type Result struct {
	Paths  []*payment.Flow
	Limits []finding.Step // where a bound cut the analysis short
	Faults []error        // panics, each with the function that was being analysed
}

// The bounds for real programs. The largest service that was measured needs less
// than a tenth of each.
const (
	MaxSteps = 20_000_000
	MaxPaths = 100_000
)

// Link returns the paths on which pkgs write to Stripe, in a fixed order. If ctx
// ends first, the result is incomplete.
func Link(ctx context.Context, pkgs []*digest.Package, opts Options) (result Result) {
	fault := attempt(func() { result = link(ctx, pkgs, opts) })
	if fault == nil {
		return result
	}
	// Leave out the packages that fail by themselves too, and name them.
	var faults []error
	sound := slices.DeleteFunc(slices.Clone(pkgs), func(pkg *digest.Package) bool {
		alone := attempt(func() { link(ctx, []*digest.Package{pkg}, opts) })
		if alone != nil {
			faults = append(faults, fmt.Errorf("skipped %s: internal error while linking: %w", pkg.Path, alone))
		}
		return alone != nil
	})
	if len(faults) == 0 {
		return Result{Faults: []error{fmt.Errorf("internal error while linking: %w", fault)}}
	}
	result = Link(ctx, sound, opts)
	result.Faults = append(faults, result.Faults...)
	return result
}

func link(ctx context.Context, pkgs []*digest.Package, opts Options) Result {
	p := program.New(pkgs, opts.Catalog, opts.Whole)
	writes := judgedWrites(flow.NewTracer(ctx, p, opts.Steps))
	paying := program.Reaching(writes)
	if len(paying) == 0 {
		return Result{}
	}
	funcs := slices.DeleteFunc(slices.Clone(p.Funcs), func(fn *program.Func) bool { return !paying[fn] })

	entries := slices.DeleteFunc(slices.Clone(funcs), func(fn *program.Func) bool {
		return called(fn, func(*program.Edge) bool { return true })
	})
	w := newWalker(flow.NewTracer(ctx, p, opts.Steps), writes, opts)
	// If the visible wiring leads nowhere to a function that the call graph
	// reaches, the wiring was not all visible, and the graph is believed.
	if unexplained := w.survey(entries, funcs); len(unexplained) > 0 {
		w = newWalker(flow.NewTracer(ctx, p, opts.Steps), writes, opts)
		w.Unexplained = unexplained
	}
	for _, fn := range entries {
		w.walkFrom(fn)
	}
	w.walkRest(funcs, writes)
	w.findSharedKeys()
	w.result.Limits = w.limits(funcs)
	return w.result
}

// judgedWrites returns the writes that a rule can have something to say of. Most
// writes move no money and never have a key, and much of a service leads to one.
func judgedWrites(t *flow.Tracer) []*program.Edge {
	return slices.DeleteFunc(t.Program.External(guard.IsWrite), func(e *program.Edge) bool {
		write, ok := program.Role[catalog.Write](e)
		return ok && !write.Moves && !slices.ContainsFunc(keyPaths(t.Program), func(path *program.Path) bool {
			origins := t.Trace(t.AnyCall(e.Site.Func), e.Operand(catalog.Last), path, e.Site, flow.Presence|flow.Thorough)
			return carrier{origins: origins}.written() || t.Exhausted != nil
		})
	})
}

func called(fn *program.Func, by func(*program.Edge) bool) bool {
	return slices.ContainsFunc(fn.Callers, func(e *program.Edge) bool { return e.Kind != program.Handoff && by(e) })
}

// survey returns the functions that are not reached from the entries because
// every dynamic call that might reach them is seen to go elsewhere.
func (w *walker) survey(entries, funcs []*program.Func) map[*program.Func]bool {
	for _, w.entry = range entries {
		_ = attempt(func() { w.pays(flow.Root(w.entry)) }) // the walk meets a fault again, and tells of it
	}
	found := map[*program.Func]bool{}
	for _, fn := range funcs {
		if !w.seen[fn] && called(fn, func(e *program.Edge) bool { return e.Via.Valid() && !e.Adapted() && w.seen[e.Site.Func] }) {
			found[fn] = true
		}
	}
	return found
}

// walkRest walks from what is left, such as a cycle of calls with no way in.
// Callers go first, so that their callees are seen in context.
func (w *walker) walkRest(funcs []*program.Func, writes []*program.Edge) {
	tried := map[*program.Func]bool{}
	var visit func(*program.Func)
	visit = func(fn *program.Func) {
		if w.seen[fn] || tried[fn] {
			return
		}
		tried[fn] = true
		for _, e := range fn.Callers {
			visit(e.Site.Func)
		}
		if !w.seen[fn] {
			w.walkFrom(fn)
		}
	}
	for _, fn := range funcs {
		visit(fn)
	}
	// A write that no path gets to, as in dead code, is still a write.
	for _, e := range writes {
		if !w.visited[e.Site.Func] {
			w.walkFrom(e.Site.Func)
		}
	}
}

func (w *walker) walkFrom(fn *program.Func) {
	w.entry = fn
	if fault := attempt(func() {
		if root := flow.Root(fn); w.pays(root) {
			w.visit(trip{frame: root})
		}
	}); fault != nil {
		w.result.Faults = append(w.result.Faults, fmt.Errorf("%s: internal error on the paths from %s: %w", fn.Symbol.Package(), funcName(fn), fault))
	}
}

func (w *walker) limits(funcs []*program.Func) []finding.Step {
	var limits []finding.Step
	note := func(fn *program.Func, format string, bound int) {
		limits = append(limits, finding.Step{Position: fn.Position(), Note: funcName(fn) + ": " + fmt.Sprintf(format, bound)})
	}
	if w.Exhausted != nil {
		note(w.Exhausted, "the analysis stopped here after %d steps", w.opts.Steps)
	}
	if len(w.result.Paths) == w.opts.Paths {
		note(funcs[0], "the analysis stopped after %d different paths to Stripe", w.opts.Paths)
	}
	for _, fn := range w.Program.Funcs {
		if w.Crowded[fn] {
			note(fn, "more than %d combinations of guards and transactions meet here, and the rest were left out", guard.MaxHistories)
		}
	}
	return limits
}

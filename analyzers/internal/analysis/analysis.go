// Package analysis is a pure function from digests to payment flows. Each stage is
// a package below it:
//
//	ir, callgraph   what may each call reach, in any context?
//	value           where may this value come from?
//	guard           which claims, locks and transactions hold at this call?
//	scope           what can run this call again?
//	reach           in which contexts is Stripe reached?
//	flow            with which trigger, scopes and guards?
//	job             which jobs does every replica enqueue?
//	judge           and what does that amount to?
//
// docs/architecture.md follows one program through them, and states their bounds.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/callgraph"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/job"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/judge"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Options say what is linked.
type Options struct {
	Catalog *catalog.Catalog
	Schema  *schema.Schema // may be nil
	// Whole says that no other package can add to the program, so that what an
	// interface holds may be guessed from method sets.
	Whole  bool
	Budget fixpoint.Budget
	// Readable, if not nil, reports whether the caller can add a dependency's package.
	Readable func(importPath string) bool
}

// DefaultBudget is the bound for real programs.
func DefaultBudget() fixpoint.Budget {
	return fixpoint.Budget{Task: 3_000_000, Total: 30_000_000, Splitting: 8_000_000, Lookups: 1_500_000}
}

// A Result is what linking found, and what it could not look at.
type Result struct {
	Flows []*payment.Flow
	// Problems says where work was given up, for a bound or an internal error.
	Problems []finding.Step
	// Wanted lists the readable packages whose code may tell what runs a payment. If
	// there are any, nothing else is set: the caller adds them, and links again.
	Wanted []string

	Steps, Contexts int // how much work it took
}

// Link returns the flows on which pkgs write to Stripe, in a fixed order. If ctx
// ends first, the result is incomplete.
func Link(ctx context.Context, pkgs []*digest.Package, opts Options) (result Result) {
	fault := protect(func() { result = link(ctx, pkgs, opts) })
	if fault == nil {
		return result
	}
	// Leave out the packages that fail by themselves too, and name them.
	var problems []finding.Step
	sound := slices.DeleteFunc(slices.Clone(pkgs), func(pkg *digest.Package) bool {
		alone := protect(func() { link(ctx, []*digest.Package{pkg}, opts) })
		if alone != nil {
			problems = append(problems, finding.Step{Note: fmt.Sprintf("skipped %s: %v", pkg.Path, alone)})
		}
		return alone != nil
	})
	if len(problems) == 0 {
		return Result{Problems: []finding.Step{{Note: "while linking: " + fault.Error()}}}
	}
	result = Link(ctx, sound, opts)
	result.Problems = append(problems, result.Problems...)
	return result
}

// protect returns the panic that work ends in, if any.
func protect(work func()) error {
	return fixpoint.NewSolver(context.Background(), DefaultBudget()).Attempt(work)
}

func link(ctx context.Context, pkgs []*digest.Package, opts Options) Result {
	p := ir.New(pkgs, opts.Catalog, opts.Whole)
	callgraph.Build(p)
	solver := fixpoint.NewSolver(ctx, opts.Budget)
	values := value.NewTracer(p, opts.Schema, solver)

	writes, stubs := findWrites(values)
	if len(writes) == 0 {
		return Result{Flows: stubs}
	}

	guards := guard.New(values, writes)
	graph := reach.New(values, guards.Paying())
	if more := wanted(p, graph, opts.Readable); len(more) > 0 {
		return Result{Wanted: more}
	}
	jobs, failed := job.Find(value.NewTracer(p, opts.Schema, solver), writes)
	values.Jobs = jobs
	maps.Copy(graph.Failed, failed)
	judges := judge.New(values, guards, graph)
	paths := flow.NewWalker(p, graph, guards, scope.NewFinder(values, guards), judges.Inspect).Paths(writes)
	return Result{
		Flows:    append(judges.Flows(paths), stubs...),
		Problems: problems(p, graph, opts.Budget),
		Steps:    solver.Spent(),
		Contexts: graph.Size(),
	}
}

// problems names the functions that were given up. Once the whole budget is gone,
// the first of them speaks for the rest.
func problems(p *ir.Program, graph *reach.Graph, budget fixpoint.Budget) []finding.Step {
	var found []finding.Step
	spent := false
	for _, fn := range p.Funcs {
		err := graph.Failed[fn]
		outOfSteps := errors.Is(err, fixpoint.ExhaustedError{Steps: budget.Total})
		if err != nil && (!outOfSteps || !spent) {
			found = append(found, finding.Step{Position: fn.Position(), Note: fn.Name() + ": " + err.Error()})
		}
		spent = spent || outOfSteps
	}
	return found
}

// Package job finds the jobs that lead to a payment, and which of them every replica
// of the service enqueues:
//
//	for range time.Tick(time.Hour) {
//		jobs.Insert(ctx, Fee{At: time.Now()}, nil)
//	}
//
// That is the question which the later stages answer for a Stripe write: is it on a
// schedule, with no guard? So they are run once before, with the calls that enqueue
// in place of the writes.
package job

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// Find returns the jobs whose workers lead to one of the writes, and why the work on
// any function was given up. values must be a Tracer of its own, which knows no jobs.
func Find(values *value.Tracer, writes []*ir.Edge) ([]*value.Job, map[*ir.Func]error) {
	paying := ir.Reaching(writes)
	pays := func(job *value.Job) bool { return job.Leads(paying) }
	enqueues := slices.DeleteFunc(values.Program.External(ir.Is[catalog.Enqueue]), func(e *ir.Edge) bool {
		// A helper that is handed the job's kind has no worker until its callers are told apart.
		matters := true
		_ = values.Solver.Attempt(func() { // if it fails, the call is looked at in full
			matters = slices.ContainsFunc(values.Enqueued(values.AnyCall(e.Site.Func), e), func(job *value.Job) bool {
				return pays(job) || !job.HasWorker()
			})
		})
		return !matters
	})
	if len(enqueues) == 0 {
		return nil, nil
	}

	guards := guard.New(values, enqueues)
	graph := reach.New(values, guards.Paying())
	inspect := func(f *value.Frame, e *ir.Edge) {
		for _, job := range values.Enqueued(f, e) {
			if pays(job) {
				job.Inspect()
			}
		}
	}
	// Guards matter only on the ways from a schedule, and much of a service enqueues something.
	scopes, scheduled := scope.NewFinder(values, guards), map[*ir.Func]bool{}
	walk := func() []*flow.Path {
		walker := flow.NewWalker(values.Program, graph, guards, scopes, inspect)
		walker.Heeds = func(fn *ir.Func) bool { return scheduled[fn] }
		return walker.Paths(enqueues)
	}
	paths := walk()
	for _, path := range slices.DeleteFunc(slices.Clone(paths), func(p *flow.Path) bool { return !inEveryReplica(p) }) {
		for _, f := range path.Frames(nil) {
			scheduled[f.Func] = true
		}
		for _, call := range path.Ways().Calls {
			scheduled[call.Func] = true
		}
	}
	if len(scheduled) > 0 {
		paths = walk()
	}
	var jobs []*value.Job
	for _, path := range paths {
		graph.Attempt(path.Frame.Func, func() {
			for _, job := range values.Enqueued(path.Frame, path.Write) {
				if path.Doubt != nil || slices.ContainsFunc(path.History, mayExclude) {
					job.Doubt = value.Widened
				}
				if job.Replicated = !job.Unique && inEveryReplica(path); pays(job) {
					jobs = append(jobs, job)
				}
			}
		})
	}
	return jobs, graph.Failed
}

// inEveryReplica reports whether a schedule takes a path with nothing that is seen or
// assumed to keep other replicas from it.
func inEveryReplica(path *flow.Path) bool {
	role, _ := ir.Role[catalog.Enqueue](path.Write)
	scheduled := slices.ContainsFunc(path.Scopes, func(s flow.Scope) bool { return s.Kind == payment.Schedule })
	return (scheduled || role.Periodic) && !slices.ContainsFunc(path.History, func(e guard.Event) bool {
		return mayExclude(e) && e.Worth.Evidence != payment.Unknown
	})
}

func mayExclude(e guard.Event) bool { return e.Kind == guard.Won && e.Worth.Grade != guard.Void }

// Package judge turns the paths of package flow into the plain data that rules
// read: what the call sends, what its key is made of, which defences hold within
// which scope, and how each of those facts is known.
package judge

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Judge describes the paths of one program.
type Judge struct {
	values *value.Tracer
	guards *guard.Simulator
	graph  *reach.Graph

	requests   map[requestKey]*request
	steps      map[*ir.Edge]finding.Step
	lookalikes map[*reach.Arc][]guard.Lookalike
	means      *ir.Leads // see givingMeans
}

// New returns a Judge.
func New(values *value.Tracer, guards *guard.Simulator, graph *reach.Graph) *Judge {
	return &Judge{
		values:     values,
		guards:     guards,
		graph:      graph,
		requests:   map[requestKey]*request{},
		steps:      map[*ir.Edge]finding.Step{},
		lookalikes: map[*reach.Arc][]guard.Lookalike{},
	}
}

// Inspect asks a context all that the judgement of a write in it rests on, so that
// the calls which would answer otherwise get contexts of their own.
func (j *Judge) Inspect(f *value.Frame, write *ir.Edge) { j.request(f, write) }

// A verdict is the judgement of one path.
type verdict struct {
	*Judge
	path    *flow.Path
	hops    []*flow.Hop
	request *request
	out     *payment.Flow

	claims  []guard.Event // those that hold and last
	covers  []cover       // for each scope
	overall cover         // for the path as a whole
}

// Flows returns the flow of each path that ends in a write, in order.
func (j *Judge) Flows(paths []*flow.Path) []*payment.Flow {
	var verdicts []*verdict
	for _, p := range paths {
		j.graph.Attempt(p.Frame.Func, func() {
			j.values.Solver.Spend(p.Frame.Depth)
			if v := j.judge(p); v != nil {
				verdicts = append(verdicts, v)
			}
		})
	}
	j.findSharedKeys(verdicts)
	flows := make([]*payment.Flow, len(verdicts))
	for i, v := range verdicts {
		flows[i] = v.out
	}
	return flows
}

func (j *Judge) judge(p *flow.Path) *verdict {
	r := j.request(p.Node.Frame, p.Write)
	if r == nil {
		return nil
	}
	// What is the same on every run is the same on every path to a context. For the
	// rest it matters where on this very path it is made.
	if !r.settled || slices.ContainsFunc(p.Scopes, dependsOnRequest) || p.Batch.Loop != nil || !p.Matched(p.Frame) {
		r = cmp.Or(j.request(p.Frame, p.Write), r)
	}
	v := &verdict{Judge: j, path: p, hops: p.Hops(), request: r, out: &payment.Flow{Client: r.client}}
	v.describeCall()
	v.settleRetries()
	v.describeRoute()
	v.noteLibraries()
	v.weighDefences()
	v.weighKey()
	v.answer()
	if v.out.Call.Payment {
		v.explain()
	}
	return v
}

// Stub returns the flow of a write of which no rule has anything to say.
func Stub(e *ir.Edge) *payment.Flow {
	write, _ := ir.Role[catalog.Write](e)
	fn := e.Site.Func
	call := describe(write, e.Site)
	call.Caveat = movesNoMoney
	return &payment.Flow{
		Trigger: payment.Trigger{Site: e.Site.Site(), Name: fn.Name(), Func: string(fn.Symbol)},
		Call:    call,
		Route:   []finding.Step{e.Site.Step(fn.Name() + " calls " + write.Name)},
	}
}

// Matters reports whether a rule can have something to say of a write. Most writes
// move no money and never have a key, and much of a service leads to one.
func Matters(values *value.Tracer, e *ir.Edge) bool {
	write, ok := ir.Role[catalog.Write](e)
	if !ok {
		return true
	}
	f, params := values.AnyCall(e.Site.Func), e.Operand(catalog.Last)
	return write.Moves || !write.Renewed && slices.ContainsFunc(keyPaths(values.Program), func(path *ir.Path) bool {
		return carrier{origins: values.Trace(f, params, path, e.Site, value.Presence)}.written()
	})
}

package value

import "github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"

// How many steps one question may take, and one that is Near. Its answer is then
// Unknown, which costs only the facts that rest on it.
const (
	MaxEffort     = 200_000
	MaxNearEffort = 2_000
)

// An effort names what was given up: a query of a function, or a question to one call,
// whose parameter then stands in the query's result.
type effort struct {
	fn   *ir.Func
	call *ir.Edge
	query
}

// try runs work within its share of steps, and reports whether it ended. What has
// once been given up is not tried again in another context.
func (t *Tracer) try(e effort, work func()) bool {
	steps := MaxEffort
	if e.mode&Near != 0 {
		steps = MaxNearEffort
	}
	if t.hopeless[e] || !t.Solver.Try(steps, work) {
		t.hopeless[e] = true
		return false
	}
	return true
}

// bounded is trace within MaxEffort.
func (t *Tracer) bounded(f *Frame, q query) (origins []Origin) {
	if !t.try(effort{fn: f.Func, query: q}, func() { origins = t.trace(f, q) }) {
		at := Location{Instr: f.Func.Instr(q.value), Frame: f}
		return []Origin{{Kind: Unknown, Location: at, Part: q.path, Mode: q.mode}}
	}
	return origins
}

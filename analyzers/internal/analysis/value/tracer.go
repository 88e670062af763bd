// Package value answers one question, on demand: where may this value come from?
// Keys, SQL text, connections and the targets of dynamic calls are all found so.
//
// A search runs backwards from the value, through assignments, memory and calls.
// What one function contributes is its summary: the origins within it, and the
// questions that it leaves for its caller. A caller composes its callees'
// summaries, and a cycle of calls is iterated to a fixed point.
//
// A summary can depend on its function's context, as when the function calls a
// closure that it was handed. A context is never the chain of calls that led
// there, but only the answers that the summary needed from its caller: see [Table].
//
// Values that no chain of calls carries, such as those in package-level variables,
// are found by plain reachability over all the code that writes them: see shared.go.
package value

import (
	"hash/maphash"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Mode is a set of flags that steers a search and records what it has passed.
type Mode uint64

// The modes that a search may start in. With none, it stops at the first
// operator or library function that makes a new value.
const (
	Deep     Mode = 1 << iota // go on into what that is made from
	Types                     // stop where a concrete value becomes an interface
	Presence                  // heed tests for emptiness, and look behind erasures
	Volatile                  // leave out the origins that are the same on every run
	// ByName says that the asker tells inputs apart only by what they are, such as
	// an event's ID, and not by the line that reads them. Deep implies it.
	ByName
	// Near asks only for what is close at hand. It leaves out the search of the whole
	// program, whose findings count as one input, and is soon given up: see effort.go.
	Near
	// Constant asks only which constants or formulas the value is. If it may be anything else, one
	// such origin is all the answer, so the callers that differ in no constant share a context.
	Constant

	// Derived marks an origin that is only a part of what the value is made from.
	Derived
	// Behind marks one whose value was overwritten with the struct around it.
	Behind
	// Rounded marks a time that is cut to some grain, on which replicas can agree.
	Rounded
	// Widened marks an origin that was found by an approximation that a bound
	// forced. It may not reach the value in any run.
	Widened
	// Recorded marks one whose value a workflow engine keeps, and gives back on a replay.
	Recorded

	bare     // only which functions and types it may be is wanted, and no trail
	filled   // the value is known, or taken, not to be empty
	coarse   // a time has been cut to a day or more
	sorted   // a list has been sorted
	encoded  // only the fields that JSON shows count
	deciding // it only chooses between values, which matters if it counts attempts
)

// A want is what a search asks of a value.
type want struct {
	path    *ir.Path
	mode    Mode
	divisor int64 // what a number has been divided by; zero for one
}

func (w want) of(path *ir.Path) want {
	w.path = path
	return w
}

// A point is the moment just before an instruction or, if it is negative, at the
// function's exit or the end of a block.
type point = digest.Ref

const exit point = -1

func endOf(b ir.Block) point { return exit - 1 - point(b) }

// locate returns the block of a point other than exit, and its next instruction.
func locate(fn *ir.Func, p point) (ir.Block, digest.Ref) {
	if p >= 0 {
		return fn.Instr(p).Block(), p
	}
	b := ir.Block(exit - 1 - p)
	return b, fn.Blocks[b].End
}

// A Tracer traces the values of one program.
type Tracer struct {
	Program *ir.Program
	Schema  *schema.Schema
	Solver  *fixpoint.Solver
	Jobs    []*Job // set before any key is traced

	summaries *Table[query, *summary]
	paths     map[*ir.Func]map[*ir.Path]bool // those that each function was asked for
	reachable map[shared][]Origin
	roots     map[rootKey]*Frame
	seed      maphash.Seed
	clock     int // counts the uses of answers
	since     int // the clock at the start of the innermost computation
	hopeless  map[effort]bool
	echoing   bool // a recursive call is being compared with its caller

	writes    map[*ir.Func]map[ir.Instr][]write
	replacers map[ir.Instr][]write
	edges     map[ir.Edge]*ir.Edge
	handed    map[*ir.Edge][]*ir.Chain
	fixities  map[*ir.Path]bool
	mutators  map[digest.Symbol][]*ir.Edge // the calls on what each field or variable holds
	withs     map[ir.Selector][]*ir.Edge
	workers   map[digest.Symbol][]*ir.Func // by the type of their arguments
	options   map[string][]*ir.Edge        // the calls that may give each option

	wirings  memo[query, *wiring]
	folds    memo[digest.Ref, fold]
	types    memo[digest.Ref, map[digest.Symbol]bool] // that each generic value may have
	adapters map[*digest.Instr][]*ir.Edge
	fans     map[*digest.Instr]*fan
	stacks   map[stack]bool // whether each is in no visible order

	uniforms  map[shared]bool
	branching branching

	statements map[string]sqltext.Statement
	columns    map[Column]*Column
}

// NewTracer returns a Tracer for a program whose call graph is built. tables may be nil.
func NewTracer(p *ir.Program, tables *schema.Schema, solver *fixpoint.Solver) *Tracer {
	return &Tracer{
		Program: p,
		Schema:  tables,
		Solver:  solver,
		summaries: NewTable[query](
			fixpoint.Domain[*summary]{Same: (*summary).same, Widen: (*summary).incomplete}, (*summary).widened),
		paths:      map[*ir.Func]map[*ir.Path]bool{},
		reachable:  map[shared][]Origin{},
		hopeless:   map[effort]bool{},
		roots:      map[rootKey]*Frame{},
		seed:       maphash.MakeSeed(),
		writes:     map[*ir.Func]map[ir.Instr][]write{},
		replacers:  map[ir.Instr][]write{},
		edges:      map[ir.Edge]*ir.Edge{},
		options:    map[string][]*ir.Edge{},
		wirings:    memo[query, *wiring]{},
		folds:      memo[digest.Ref, fold]{},
		uniforms:   map[shared]bool{},
		branching:  newBranching(),
		types:      memo[digest.Ref, map[digest.Symbol]bool]{},
		adapters:   map[*digest.Instr][]*ir.Edge{},
		fans:       map[*digest.Instr]*fan{},
		handed:     map[*ir.Edge][]*ir.Chain{},
		fixities:   map[*ir.Path]bool{},
		stacks:     map[stack]bool{},
		statements: map[string]sqltext.Statement{},
		columns:    map[Column]*Column{},
	}
}

// implied returns the one pointer for an edge that the call graph does not hold.
func (t *Tracer) implied(e ir.Edge) *ir.Edge {
	if t.edges[e] == nil {
		t.edges[e] = new(e)
	}
	return t.edges[e]
}

// Trace returns the origins of the part path of v, as it is when at runs in f.
func (t *Tracer) Trace(f *Frame, v ir.Instr, path *ir.Path, at ir.Instr, mode Mode) []Origin {
	if !v.Valid() {
		return nil
	}
	return t.bounded(f, query{value: v.Ref, at: at.Ref, want: want{path: path, mode: mode}})
}

func (t *Tracer) trace(f *Frame, q query) []Origin {
	q.path = t.Program.Portable(q.path)
	s := t.summarize(f, q)
	if i := slices.IndexFunc(s.origins.list, Origin.spoilsConstant); i >= 0 {
		return []Origin{s.origins.list[i].in(f)}
	}
	if s.size() == 1 && len(s.open) == 1 && (q.mode&bare != 0 || s.open[0].trail == nil) {
		return t.answer(f, s.open[0].question) // most functions only pass a value on
	}
	var found originSet
	for _, o := range s.origins.list {
		found.add(o.in(f))
	}
	for _, open := range s.open {
		found.addAll(t.answer(f, open.question), open.trail)
	}
	for _, open := range s.shared {
		found.addAll(t.reach(f, open.shared), open.trail)
	}
	t.Solver.Spend(1 + len(found.list))
	if i := slices.IndexFunc(found.list, Origin.spoilsConstant); i >= 0 {
		return []Origin{found.list[i]}
	}
	return found.list
}

// Package flow answers one question, on demand: where may this value come from?
//
// It searches backwards from the value, through assignments, memory and calls.
// What a function contributes is summarised once, as origins within it and
// questions for its caller. Keys, SQL text, transaction handles and the targets
// of dynamic calls are all found this way.
package flow

import (
	"context"

	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Mode is a set of flags that steers a search and records what it has passed.
type Mode uint16

// The modes that a search may start in. With none, it stops at the first
// operator or library function that makes a new value.
const (
	Deep     Mode = 1 << iota // go on into what that is made from
	Types                     // stop where a concrete value becomes an interface
	Presence                  // heed tests for emptiness, and look behind erasures
	Thorough                  // do not give up; see glance

	// Derived marks an origin that is only a part of what the value is made from.
	Derived
	// Behind marks one whose value was overwritten with the struct around it.
	Behind
	// Rounded marks a time that is cut to some grain, on which replicas can agree.
	Rounded

	filled   // the value is known, or taken, not to be empty
	coarse   // a time has been cut to a day or more
	sorted   // a list has been sorted
	folded   // it is what one of a list of middleware returned
	encoded  // only the fields that JSON shows count
	deciding // it only chooses between values, which matters if it counts attempts
)

// A want is what a search asks of a value.
type want struct {
	path    *program.Path
	mode    Mode
	divisor int64 // what a number has been divided by; zero for one
}

// A point is the moment just before an instruction or, if it is negative, at the
// function's exit or the end of a block.
type point = digest.Ref

const exit point = -1

func endOf(b program.Block) point { return exit - 1 - point(b) }

// locate returns the block of a point other than exit, and its next instruction.
func locate(fn *program.Func, p point) (program.Block, digest.Ref) {
	if p >= 0 {
		return fn.Instr(p).Block(), p
	}
	b := program.Block(exit - 1 - p)
	return b, fn.Blocks[b].End
}

// A Tracer traces the values of one program.
type Tracer struct {
	Program *program.Program
	// Unexplained holds functions whose use no narrowed path accounts for.
	// The calls that may reach them keep those edges whatever their context.
	Unexplained map[*program.Func]bool
	// Exhausted is the function in which the work allowed ran out, if it did.
	Exhausted *program.Func

	ctx        context.Context //nolint:containedctx // a Tracer lives for one call of Link
	budget     int
	floor      int // the budget at which the search in hand gives up
	clock      int // counts the computations that were started
	since      int // the clock at the start of the innermost one
	summaries  Memo[query, *summary]
	detached   map[*program.Func]*Frame
	writes     map[*program.Func]map[program.Instr][]write
	edges      map[program.Edge]*program.Edge
	changing   map[digest.Symbol]bool // the fields that are written after construction
	decorators map[*program.Func]bool
	withs      map[program.Selector][]*program.Edge
}

// NewTracer returns a Tracer that gives up after budget steps, or when ctx ends.
func NewTracer(ctx context.Context, p *program.Program, budget int) *Tracer {
	return &Tracer{
		Program:    p,
		ctx:        ctx,
		budget:     budget,
		detached:   map[*program.Func]*Frame{},
		writes:     map[*program.Func]map[program.Instr][]write{},
		changing:   map[digest.Symbol]bool{},
		decorators: map[*program.Func]bool{},
		edges:      map[program.Edge]*program.Edge{},
	}
}

// implied returns the one pointer for an edge that the call graph does not hold.
func (t *Tracer) implied(e program.Edge) *program.Edge {
	if t.edges[e] == nil {
		t.edges[e] = &e
	}
	return t.edges[e]
}

// Spend charges one step of work in fn, and reports whether it may be done.
func (t *Tracer) Spend(fn *program.Func) bool {
	t.budget--
	if t.Exhausted == nil && (t.budget < 0 || t.budget%1024 == 0 && t.ctx.Err() != nil) {
		t.Exhausted = fn
	}
	return t.Exhausted == nil
}

// Trace returns the origins of the part path of v, as it is when at runs in f.
func (t *Tracer) Trace(f *Frame, v program.Instr, path *program.Path, at program.Instr, mode Mode) []Origin {
	if !v.Valid() {
		return nil
	}
	return t.start(f, query{value: v.Ref, at: at.Ref, want: want{path: path, mode: mode}})
}

// glance is how many steps a search may take, besides a few for each frame,
// unless it is Thorough. What it has not reached by then is Unknown, as if it
// came from a library: a call keeps all its targets, and a text keeps a hole.
// Without it, a registry or a logger leads a search through the whole program.
const glance = 2000

func (t *Tracer) start(f *Frame, q query) []Origin {
	defer t.allow(f, q.mode)()
	return t.trace(f, q)
}

// allow sets the floor for a search from f, and returns what puts it back.
func (t *Tracer) allow(f *Frame, mode Mode) (restore func()) {
	outer := t.floor
	if t.floor = 0; mode&Thorough == 0 {
		t.floor = t.budget - glance - 8*f.Depth
	}
	return func() { t.floor = outer }
}

// maxFanIn is how many callers of a function a search that has left its path
// looks into, unless it is Thorough. Its square bounds the writes to a field.
const maxFanIn = 6

func (t *Tracer) weary() bool { return t.budget < t.floor }

func (t *Tracer) trace(f *Frame, q query) []Origin {
	q.path = t.Program.Portable(q.path)
	s := t.summarize(f, q, &summary{})
	var found originSet
	for _, o := range s.origins.list {
		if o.Frame == nil {
			o.Frame = f
		}
		found.add(o)
	}
	for _, open := range s.open {
		found.addAll(t.answer(f, open.question), open.trail)
	}
	return found.list
}

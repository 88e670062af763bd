// Package guard finds which claims, locks and transactions hold at a call.
//
// It is an abstract interpreter. It runs a function forwards over states, each of
// which is some facts about values and a history of guards. At a guard the state
// forks into winner, loser and failure, each with the results that the library
// would return, and those facts decide the branches that follow. A guard holds at
// a call if only its winner gets there. So a dropped, inverted or skipped test
// needs no rule of its own, and neither does a wrapper. Forking at Stripe calls
// instead shows what code does after a payment succeeds or fails.
//
// A function's summary is the states in which it returns. Summaries are shared
// between calls through a [value.Table], and recursion is iterated to a fixed point.
// At most [MaxStates] states meet at one point.
package guard

import (
	"maps"
	"net/http"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Simulator runs the functions of one program.
type Simulator struct {
	values  *value.Tracer
	program *ir.Program

	writes    []*ir.Edge
	searches  []*ir.Edge // the plain requests that may read from Stripe
	raw       *ir.Leads  // to a write that is known by its path
	paying    *ir.Leads  // to the writes
	acting    *ir.Leads  // to a guard or a transaction
	touching  *ir.Leads  // to any use of storage
	talking   *ir.Leads  // to any call of Stripe; nil until it is needed
	releasers *releasers // nil until it is needed

	steering map[digest.Symbol]bool // see steer.go

	tested     map[*ir.Func][]slot // the parts of a request that each function tests
	runs       *value.Table[runKey, *run]
	reached    *value.Table[digest.Ref, []Reached]
	acts       *value.Table[*ir.Edge, []*Action]
	sent       *value.Table[struct{}, []catalog.Write]
	sequels    *value.Table[sequel, []Continuation]
	entries    map[string]*Entry
	families   map[string]*Action
	aftermaths *value.Table[sequel, []*Action]
	inputs     map[*ir.Func]map[*Entry]bool // those that each function was run with
	sweeps     map[string][]sweep           // by table
	reruns     map[string]*rerun
	live       map[ir.Instr]*liveness
	telling    map[*ir.Func]bool

	raises      map[digest.Symbol][]ir.Instr
	leaderFlags map[digest.Symbol]bool
}

// New returns a Simulator for the ways to the given Stripe writes.
func New(values *value.Tracer, writes []*ir.Edge) *Simulator {
	p := values.Program
	s := &Simulator{
		values:  values,
		program: p,
		paying:  ir.LeadingTo(writes),
		tested:  map[*ir.Func][]slot{},
		runs: value.NewTable[runKey](fixpoint.Domain[*run]{
			Same: (*run).same, Widen: (*run).incomplete,
		}, (*run).merged),
		reached:     listTable[digest.Ref, Reached](slices.Clone),
		acts:        listTable[*ir.Edge, *Action](slices.Clone),
		sent:        listTable[struct{}, catalog.Write](slices.Clone),
		sequels:     listTable[sequel](guessed),
		families:    map[string]*Action{},
		aftermaths:  listTable[sequel, *Action](slices.Clone),
		entries:     map[string]*Entry{},
		inputs:      map[*ir.Func]map[*Entry]bool{},
		reruns:      map[string]*rerun{},
		live:        map[ir.Instr]*liveness{},
		telling:     map[*ir.Func]bool{},
		raises:      atomicWrites(p),
		leaderFlags: map[digest.Symbol]bool{},
	}
	s.writes, s.searches = writes, values.SendsToStripe(http.MethodGet)
	s.steering = steeringFields(p, s.paying)
	s.touching = ir.LeadingTo(slices.Concat(p.External(touches), s.searches))
	acting := slices.DeleteFunc(p.External(mayAct), func(e *ir.Edge) bool {
		statement, constant := values.ConstantStatement(e)
		return constant && statement.Kind <= sqltext.Select
	})
	s.acting = ir.LeadingTo(acting)
	return s
}

// listTable returns a table of lists that only grow on a cycle.
func listTable[K comparable, V any](merged func([]V) []V) *value.Table[K, []V] {
	same := func(a, b []V) bool { return len(a) == len(b) }
	return value.NewTable[K](fixpoint.Domain[[]V]{Same: same, Widen: merged}, merged)
}

// Paying returns what leads to the writes.
func (s *Simulator) Paying() *ir.Leads { return s.paying }

// Pays reports whether e is, or leads to, one of the writes.
func (s *Simulator) Pays(e *ir.Edge) bool { return s.paying.Edge(e) }

// leadsToAction reports whether e takes, gives up or leads to a guard or a transaction.
func (s *Simulator) leadsToAction(e *ir.Edge) bool { return s.acting.Edge(e) }

// A state is one way through a function, up to some point.
type state struct {
	facts   facts
	history History
	outcome Outcome
	doubt   *Doubt

	blurred       bool // it was merged with other ways, and knows less than they did
	skipped       bool // it skipped a guard whose receiver was nil
	cameRound     bool // it has come round the extent's loop
	guessed       bool // it took a branch on the kind of an error that could not be decided
	panicking     bool
	handedFailure bool // its function was handed the error of a write that Failed
}

// A Doubt is something on the way to a call that may be a guard, and could not be seen.
type Doubt struct {
	Instr ir.Instr
	Why   string // a clause
}

// An Outcome is how the last Stripe write went.
type Outcome uint8

// The outcomes.
const (
	NotCalled   Outcome = iota
	Succeeded           // and so does whatever follows it
	Failed              // with an error that leaves open whether money moved, such as a timeout
	FailedLater         // it succeeded, and what follows it may fail
)

// A mode says where states fork: at guards, or at Stripe writes. The second also
// records whether one guard is released.
type mode struct {
	payments bool
	held     *Action
	paid     bool   // a caller has made the write already, so a release of held counts from the start
	rerun    *rerun // if set, states fork at nothing: see rerun.go
}

type runKey struct {
	mode
	entry *Entry
	lead  bool // only the ways to the calls that lead to Stripe are wanted
}

// A run is the result of running a function.
type run struct {
	fn       *ir.Func
	before   map[digest.Ref][]state // at each instruction that leads to Stripe
	exits    []state                // with facts of results, parameters and captured variables
	undoings []*Action              // see Simulator.undoings
}

// same compares two rounds of a cycle.
func (r *run) same(other *run) bool {
	if other == nil {
		return len(r.exits)+len(r.undoings) == 0
	}
	return len(r.undoings) == len(other.undoings) && !slices.ContainsFunc(r.exits, func(st state) bool {
		return !slices.ContainsFunc(other.exits, func(old state) bool { return old.covers(st, false) })
	})
}

// incomplete returns r with a way out of which nothing is known.
func (r *run) incomplete() *run {
	if r == nil {
		return &run{exits: []state{{blurred: true}}}
	}
	return &run{r.fn, r.before, append(slices.Clip(r.exits), state{blurred: true}), r.undoings}
}

// merged marks r as the run for all calls of its function, which may hide that one
// of them takes a guard.
func (r *run) merged() *run {
	if r == nil {
		return nil
	}
	blur := func(states []state) []state {
		states = slices.Clone(states)
		for i := range states {
			states[i].blurred = true
		}
		return states
	}
	marked := &run{r.fn, maps.Clone(r.before), blur(r.exits), r.undoings}
	for ref, states := range r.before {
		marked.before[ref] = blur(states)
	}
	return marked
}

// run returns the summary of f's function. In the first round of a cycle it never returns.
func (s *Simulator) run(f *value.Frame, key runKey) *run {
	admitted := s.admit(f.Func, key.entry)
	if !admitted {
		key.entry = nil
	}
	found := s.runs.Get(s.values, f, key, func(f *value.Frame) *run {
		r := s.newRunner(f, key.mode)
		if key.lead {
			for in := range f.Func.All() {
				if slices.ContainsFunc(in.Edges(), s.Pays) {
					r.goals = append(append(r.goals, in), runsAt(in)...)
				}
			}
		}
		known := key.entry.known()
		failure := slices.ContainsFunc(known, func(b binding) bool { return b.wraps(indefinite) })
		r.arrive(0, state{facts: known, handedFailure: failure})
		r.drain()
		r.out.exits = withoutSkipped(r.out.exits)
		return r.out
	})
	switch {
	case found == nil:
		return &run{}
	case !admitted:
		return found.merged()
	}
	return found
}

// withoutSkipped leaves out the states that skipped a guard for want of a receiver,
// unless there are no others.
func withoutSkipped(states []state) []state {
	if kept := slices.DeleteFunc(slices.Clone(states), func(st state) bool { return st.skipped }); len(kept) > 0 {
		return kept
	}
	return states
}

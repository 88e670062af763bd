// Package guard finds which claims, locks and transactions hold at a call.
//
// It runs each function forwards over abstract states. At a guard the state
// forks into winner, loser and failure, each with the results that the library
// would return, and those facts decide the branches that follow. A guard holds
// at a call if only its winner gets there. So a dropped, inverted or skipped
// test needs no rule of its own, and neither does a wrapper. Forking at Stripe
// calls instead shows what code does after a payment succeeds or fails.
package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Simulator runs the functions of one program.
type Simulator struct {
	*flow.Tracer
	// Crowded holds the functions in which some histories had to be left out.
	Crowded map[*program.Func]bool

	paying     map[*program.Func]bool // they lead to one of the writes
	writes     map[*program.Edge]bool
	acting     map[*program.Func]bool // they lead to a guard or a transaction
	runs       flow.Memo[runKey, *run]
	sightings  flow.Memo[struct{}, []Sighting]
	statements map[string]sqltext.Statement
	live       map[program.Instr]*liveness
	telling    map[*program.Func]bool

	raises      map[digest.Symbol][]program.Instr
	leaderFlags map[digest.Symbol]bool
}

// New returns a Simulator for the ways to the given Stripe writes.
func New(t *flow.Tracer, writes []*program.Edge) *Simulator {
	s := &Simulator{
		Tracer:     t,
		Crowded:    map[*program.Func]bool{},
		paying:     program.Reaching(writes),
		writes:     map[*program.Edge]bool{},
		acting:     program.Reaching(t.Program.External(acts)),
		statements: map[string]sqltext.Statement{},
		live:       map[program.Instr]*liveness{},
		telling:    map[*program.Func]bool{},

		raises:      atomicWrites(t.Program),
		leaderFlags: map[digest.Symbol]bool{},
	}
	for _, e := range writes {
		s.writes[e] = true
	}
	return s
}

// IsWrite reports whether e may write to Stripe.
func IsWrite(e *program.Edge) bool { return program.Is[catalog.Write](e) || program.Is[catalog.Raw](e) }

// Pays reports whether e is, or leads to, one of the writes.
func (s *Simulator) Pays(e *program.Edge) bool { return s.paying[e.Func] || s.writes[e] }

// A state is one way through a function, up to some point.
type state struct {
	facts   facts
	history History
	outcome Outcome
	excused bool // it skipped a guard whose receiver was nil
	lapped  bool // it has come round the horizon's loop
}

// An Outcome is how the last Stripe write went.
type Outcome uint8

// The outcomes.
const (
	NotCalled Outcome = iota
	Succeeded         // and so does whatever follows it
	Failed
	Troubled // it succeeded, and what follows it may fail
)

// A mode says where states fork: at guards, or at Stripe writes. The second also
// records what releases a guard of one family.
type mode struct {
	payments bool
	family   string
}

// Entry is what is known of a function's parameters and captured variables.
// Further facts are dropped.
type Entry [8]binding

type runKey struct {
	mode
	entry Entry
	lead  bool // only the ways to the calls that lead to Stripe are wanted
}

// A run is the result of running a function.
type run struct {
	before map[digest.Ref][]state // at each instruction that leads to Stripe
	exits  []state                // with facts of results, parameters and captured variables
}

// An Arrival is one way to reach an edge.
type Arrival struct {
	History History // within the edge's own function
	Entry   Entry   // for its target
}

// Arrivals returns the least safe ways from the start of f to e. There are none
// if what is known on entry rules e out.
func (s *Simulator) Arrivals(f *flow.Frame, entry Entry, e *program.Edge) []Arrival {
	var arrivals []Arrival
	for _, st := range unexcused(s.run(f, runKey{entry: entry, lead: true}).before[e.Site.Ref]) {
		if findsNoRows(e.Runner, st.facts) {
			continue
		}
		a := Arrival{History: st.history}
		if e.Func != nil && e.Kind == program.Direct && !e.Site.Has(digest.Deferred) {
			a.Entry = passed(st.facts.forgetCaptured(), e)
		}
		covers := func(a, b Arrival) bool { return a.Entry == b.Entry && a.History.covers(b.History, false) }
		if !slices.ContainsFunc(arrivals, func(old Arrival) bool { return covers(old, a) }) {
			arrivals = append(slices.DeleteFunc(arrivals, func(old Arrival) bool { return covers(a, old) }), a)
		}
	}
	return arrivals
}

// unexcused leaves out the states that skipped a guard for want of a receiver,
// unless there are no others.
func unexcused(states []state) []state {
	if kept := slices.DeleteFunc(slices.Clone(states), func(st state) bool { return st.excused }); len(kept) > 0 {
		return kept
	}
	return states
}

func (s *Simulator) run(f *flow.Frame, key runKey) *run {
	recursive := &run{exits: []state{{}}}
	return s.runs.Do(s.Tracer, f, key, recursive, func() *run {
		r := s.newRunner(f, key.mode)
		if key.lead {
			r.goals = slices.DeleteFunc(slices.Collect(f.Func.All()), func(in program.Instr) bool { return !slices.ContainsFunc(in.Edges(), s.Pays) })
		}
		start := state{facts: facts(key.entry[:]).without(func(b binding) bool { return b == binding{} })}
		r.arrive(0, start)
		r.drain()
		r.out.exits = unexcused(r.out.exits)
		return r.out
	})
}

// A Sequel is one way on from a call that leads to Stripe.
type Sequel struct {
	Outcome  Outcome
	Stop     program.Instr  // where it was stopped, if it was
	Exit     program.Branch // or how it left the loop, if it did
	Released bool
}

// A Horizon says how far Sequels looks, besides the end of the function.
type Horizon struct {
	Stop []program.Instr
	Loop *program.Loop // if set, Stop counts only once the loop has come round
	Held *Action       // the guard whose release is looked for; may be nil
}

// Sequels returns what may follow a call, for each outcome of the Stripe write behind it.
func (s *Simulator) Sequels(f *flow.Frame, call program.Instr, horizon Horizon) []Sequel {
	m := mode{payments: true}
	if horizon.Held != nil {
		m.family = horizon.Held.family
	}
	r := s.newRunner(f, m)
	r.horizon = &horizon

	states := slices.DeleteFunc(r.call(call, state{}), func(st state) bool { return st.outcome == NotCalled })
	if len(states) == 0 { // the write is out of sight, as in a goroutine
		states = r.pay(call, state{})
	}
	for _, st := range states {
		if err := errorOf(call); st.outcome == Succeeded && err.Valid() {
			if st.facts.of(err).truth == nonzero {
				continue // it failed in some other way
			}
			st.facts = st.facts.set(err, fact{truth: zero})
		}
		if st.outcome == Succeeded && horizon.Loop != nil {
			st.facts = st.facts.untroubled(call, horizon.Loop)
		}
		r.execute(call.Block(), call.Ref+1, st)
		if st.outcome == Succeeded && horizon.Loop != nil {
			st.outcome = Troubled
			r.execute(call.Block(), call.Ref+1, st)
		}
	}
	r.drain()
	return r.sequels
}

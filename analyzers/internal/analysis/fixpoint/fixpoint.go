// Package fixpoint evaluates recursive equations on demand, within a budget.
//
// Each unknown is a [Cell]. Asking for its value computes it, which may ask for
// others. A cell that is asked for while it is being computed answers with its
// last value, at first the zero one. The cells on such a cycle are found as in
// Tarjan's algorithm for strongly connected components, and are computed again
// together until none changes. A cell that has been computed [MaxRounds] times
// answers with a widened value, which ends the iteration.
//
// Work that runs out of budget is unwound, and leaves no value behind. So a
// result that was cut short is never shared as if it were whole.
package fixpoint

import (
	"math"
)

// MaxRounds is how often a cell on a cycle is computed before it is widened.
const MaxRounds = 6

// A Domain says how the values of a kind of cell behave on a cycle.
type Domain[V any] struct {
	Same  func(a, b V) bool
	Widen func(V) V // returns a value that admits to not knowing everything
}

type state uint8

const (
	idle      state = iota
	running         // it is being computed
	tentative       // it rests on a cell that is still running
	final
)

type status struct {
	state     state
	consulted bool // its last value was used while it ran
	rounds    int32
	number    int // in the order of starting
	low       int // the earliest running cell that it rests on
}

// A Cell holds one unknown. The zero Cell has not been computed.
type Cell[V any] struct {
	status
	value V
}

// Final reports whether the cell's value will not change again.
func (c *Cell[V]) Final() bool { return c.state == final }

// Computed reports whether the cell has a value, if only for this round.
func (c *Cell[V]) Computed() bool { return c.state >= tentative }

// Rounds returns how often the cell has begun to be computed.
func (c *Cell[V]) Rounds() int { return int(c.rounds) }

// Get returns the cell's value, and calls compute if that is needed.
func (c *Cell[V]) Get(s *Solver, d Domain[V], compute func() V) V {
	switch c.state {
	case final:
		return c.value
	case tentative:
		s.low = min(s.low, c.low)
		return c.value
	case running:
		s.low = min(s.low, c.number)
		if c.rounds > MaxRounds {
			return d.Widen(c.value)
		}
		c.consulted = true
		return c.value
	}

	s.started++
	c.number = s.started
	mark, outerLow, outerChanged := len(s.open), s.low, s.changed
	s.open = append(s.open, &c.status)
	for {
		c.state, c.consulted, s.low, s.changed = running, false, math.MaxInt, false
		c.rounds++
		next := compute()
		s.changed = s.changed || c.consulted && !d.Same(next, c.value)
		c.value = next
		if s.low < c.number { // an earlier cell heads the cycle, and decides whether to go round again
			c.state, c.low = tentative, s.low
			s.low, s.changed = min(s.low, outerLow), s.changed || outerChanged
			return next
		}
		if !s.changed {
			s.close(mark, final)
			s.low, s.changed = outerLow, outerChanged
			return next
		}
		s.close(mark+1, idle)
	}
}

// close ends the round of the cells from an index of the stack on.
func (s *Solver) close(from int, to state) {
	for _, cell := range s.open[from:] {
		cell.state = to
	}
	s.open = s.open[:from]
}

// abandon leaves the cells from an index of the stack on uncomputed. Their unfinished
// round does not count towards MaxRounds.
func (s *Solver) abandon(from int) {
	for _, cell := range s.open[from:] {
		cell.rounds--
	}
	s.close(from, idle)
}

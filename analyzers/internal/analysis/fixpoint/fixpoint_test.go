package fixpoint

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func newSolver(t *testing.T) *Solver { return NewSolver(t.Context(), Budget{Task: 100, Total: 250}) }

// widened stands for any number.
const widened = -1

func numbers() Domain[int] {
	return Domain[int]{Same: func(a, b int) bool { return a == b }, Widen: func(int) int { return widened }}
}

// A reacher solves for each node of a graph the set of nodes that it reaches, as bits.
type reacher struct {
	solver   *Solver
	edges    [][]int
	cells    []Cell[int]
	computed int
}

func (r *reacher) get(node int) int {
	return r.cells[node].Get(r.solver, numbers(), func() int {
		r.computed++
		set := 1 << node
		for _, next := range r.edges[node] {
			set |= r.get(next)
		}
		return set
	})
}

func TestCyclesReachTheLeastFixedPoint(t *testing.T) {
	for _, test := range []struct {
		name  string
		edges [][]int
		want  []int
	}{
		{"a chain", [][]int{{1}, {2}, {}}, []int{0b111, 0b110, 0b100}},
		{"a loop", [][]int{{0, 1}, {}}, []int{0b11, 0b10}},
		{"a ring", [][]int{{1}, {2}, {0}}, []int{0b111, 0b111, 0b111}},
		{"a ring behind a ring", [][]int{{1}, {0, 2}, {3}, {2}}, []int{0b1111, 0b1111, 0b1100, 0b1100}},
		{"a ring within a ring", [][]int{{1, 3}, {2}, {1, 0}, {}}, []int{0b1111, 0b1111, 0b1111, 0b1000}},
	} {
		for first := range test.edges { // the order of asking must not matter
			r := &reacher{solver: newSolver(t), edges: test.edges, cells: make([]Cell[int], len(test.edges))}
			var got []int
			err := r.solver.Attempt(func() {
				r.get(first)
				for node := range test.edges {
					got = append(got, r.get(node))
				}
			})
			if err != nil || !slices.Equal(got, test.want) {
				t.Errorf("%s from node %d: got %b and %v, want %b", test.name, first, got, err, test.want)
			}
		}
	}
}

func TestDiamondsAreComputedOnce(t *testing.T) {
	const nodes = 30
	r := &reacher{solver: newSolver(t), edges: make([][]int, nodes), cells: make([]Cell[int], nodes)}
	for node := range nodes - 1 {
		r.edges[node] = []int{node + 1, node + 1}
	}
	if err := r.solver.Attempt(func() { r.get(0) }); err != nil || r.computed != nodes {
		t.Errorf("computed %d cells with %v, want %d", r.computed, err, nodes)
	}
}

func TestMaxRounds(t *testing.T) {
	// A count that rises by one a round needs one more round to be seen to have stopped.
	for top, want := range map[int]int{MaxRounds - 1: MaxRounds - 1, MaxRounds: widened} {
		s := newSolver(t)
		var cell Cell[int]
		var count func() int
		count = func() int {
			return cell.Get(s, numbers(), func() int {
				if last := count(); last != widened {
					return min(last+1, top)
				}
				return widened
			})
		}
		var got int
		if err := s.Attempt(func() { got = count() }); err != nil || got != want || !cell.Final() {
			t.Errorf("counting to %d: got %d and %v, want a final %d", top, got, err, want)
		}
	}
}

func TestBudget(t *testing.T) {
	s := newSolver(t)
	// An attempt costs one step itself, and steps that were not to be had count too.
	for i, task := range []struct {
		steps int
		want  error
	}{
		{99, nil},
		{100, ExhaustedError{100}},
		{48, nil},
		{0, ExhaustedError{250}},
	} {
		if err := s.Attempt(func() { s.Spend(task.steps) }); !errors.Is(err, task.want) {
			t.Errorf("task %d: got %v, want %v", i, err, task.want)
		}
	}
}

func TestWorkThatIsGivenUpLeavesNoValue(t *testing.T) {
	s := newSolver(t)
	var outer, done, circular Cell[int]
	err := s.Attempt(func() {
		outer.Get(s, numbers(), func() int {
			done.Get(s, numbers(), func() int { return 1 })
			circular.Get(s, numbers(), func() int { return outer.Get(s, numbers(), nil) })
			s.Spend(100)
			return 1
		})
	})
	if err == nil || outer.Computed() || circular.Computed() || !done.Final() {
		t.Errorf("after %v: got %+v, %+v and %+v, want only the last kept", err, outer, circular, done)
	}
	var got int
	if err := s.Attempt(func() { got = outer.Get(s, numbers(), func() int { return 2 }) }); err != nil || got != 2 {
		t.Errorf("the next task got %d and %v, want 2", got, err)
	}
}

func TestTry(t *testing.T) {
	s := newSolver(t)
	var got []bool
	var cell Cell[int]
	spend := func(steps int) func() { return func() { s.Spend(steps) } }
	err := s.Attempt(func() {
		got = append(got, s.Try(5, spend(5)))
		got = append(got, s.Try(5, func() { cell.Get(s, numbers(), func() int { s.Spend(6); return 1 }) }))
		got = append(got, s.Try(20, func() { got = append(got, s.Try(5, spend(6))) }))
		got = append(got, s.Try(5, func() { got = append(got, s.Try(20, spend(6))) })) // the inner one is unwound
	})
	if want := []bool{true, false, false, true, false}; err != nil || !slices.Equal(got, want) || cell.Computed() {
		t.Errorf("got %v, %v and the cell %+v, want %v and no value", got, err, cell, want)
	}
	if err := s.Attempt(func() { s.Try(500, spend(101)) }); !errors.Is(err, ExhaustedError{100}) {
		t.Errorf("a Try that outlasts its task gave %v", err)
	}
}

func TestCancelledWorkStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := NewSolver(ctx, Budget{Task: 100 * pollInterval, Total: 100 * pollInterval})
	err := s.Attempt(func() {
		cancel()
		for {
			s.Spend(1)
		}
	})
	if !errors.Is(err, ExhaustedError{}) || s.Spent() > pollInterval+1 {
		t.Errorf("got %v after %d steps, want an end within %d", err, s.Spent(), pollInterval)
	}
	if s.Attempt(func() { t.Error("a later task ran") }) == nil {
		t.Error("a later task gave no error")
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	err := newSolver(t).Attempt(func() { panic("no such block") })
	if err == nil || !strings.Contains(err.Error(),
		"internal error: no such block (in fixpoint.TestPanicBecomesAnError") {
		t.Errorf("got %v, want the cause and where it arose", err)
	}
}

func TestSettled(t *testing.T) {
	s := newSolver(t)
	var running, other Cell[int]
	err := s.Attempt(func() {
		running.Get(s, numbers(), func() int {
			if !s.Settled(func() { other.Get(s, numbers(), func() int { return 1 }) }) {
				t.Error("work on a final cell is not settled")
			}
			if s.Settled(func() { running.Get(s, numbers(), nil) }) {
				t.Error("work on a running cell is settled")
			}
			return 0
		})
	})
	if err != nil {
		t.Error(err)
	}
}

package fixpoint

import (
	"context"
	"fmt"
	"math"
	"path"
	"runtime"
	"strings"
)

// A Budget bounds the work of an analysis. Every value that is stored costs a
// step, so it bounds memory too.
type Budget struct {
	Task  int // steps in one call of Attempt
	Total int // steps in all

	// Two kinds of work stop sooner, and leave the facts that they would settle unknown.
	Splitting int // the steps in all after which a call gets no context of its own
	Lookups   int // the steps for holding reads against the writes of other functions
}

// A Solver holds what the cells of one analysis share.
type Solver struct {
	done    <-chan struct{}
	budget  Budget
	spent   int
	limit   int  // the value of spent at which the task in hand ends
	allowed int  // likewise for the innermost Try
	overrun bool // work is being unwound for that
	poll    int  // the value of spent at which done is next looked at

	open    []*status // the cells that are running or tentative
	started int
	low     int  // the earliest running cell that the work in hand has used
	changed bool // a cell that was used while it ran came out differently
}

// NewSolver returns a Solver whose work ends when ctx does.
func NewSolver(ctx context.Context, budget Budget) *Solver {
	return &Solver{done: ctx.Done(), budget: budget, limit: budget.Total, allowed: math.MaxInt}
}

// An ExhaustedError says that a task was given up.
type ExhaustedError struct {
	Steps int // the bound that was hit, or zero if the work was cancelled
}

func (e ExhaustedError) Error() string {
	return fmt.Sprintf("the analysis stopped here after %d steps", e.Steps)
}

// pollInterval is how many steps pass between two looks at the context.
const pollInterval = 1024

// Spend charges for some steps of work. If they are not to be had, it unwinds to Attempt.
func (s *Solver) Spend(steps int) {
	switch s.spent += steps; {
	case s.spent > s.budget.Total:
		panic(ExhaustedError{s.budget.Total})
	case s.spent > s.limit:
		panic(ExhaustedError{s.budget.Task})
	case s.spent > s.allowed:
		s.overrun = true
		panic(ExhaustedError{s.budget.Task})
	case s.spent >= s.poll:
		select {
		case <-s.done:
			panic(ExhaustedError{})
		default:
			s.poll = s.spent + pollInterval
		}
	}
}

// Budget returns what s was given.
func (s *Solver) Budget() Budget { return s.budget }

// Spent returns the number of steps so far.
func (s *Solver) Spent() int { return s.spent }

// Attempt runs one task. It returns an ExhaustedError if the budget ran out, and
// another error if the task panicked. Either way the cells that were under way
// are left uncomputed, and other tasks can go on.
func (s *Solver) Attempt(task func()) (err error) {
	s.limit, s.low, s.changed = s.spent+s.budget.Task, math.MaxInt, false
	defer func() {
		s.limit = s.budget.Total
		s.abandon(0)
		switch cause := recover().(type) {
		case nil:
		case ExhaustedError:
			err = cause
		default:
			err = fmt.Errorf("internal error: %v (%s)", cause, panicSite())
		}
	}()
	s.Spend(1)
	task()
	return nil
}

// panicSite names the functions that a panic came from, for a bug report. It
// must be called by the deferred function that recovers.
func panicSite() string {
	var pcs [8]uintptr
	var names []string
	frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs[:])])
	for more := true; more && len(names) < 3; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			names = append(names, fmt.Sprintf("%s:%d", path.Base(frame.Function), frame.Line))
		}
	}
	return "in " + strings.Join(names, " from ")
}

// Settled runs work, and reports whether all the cells that it used are final.
func (s *Solver) Settled(work func()) bool {
	outer := s.low
	s.low = math.MaxInt
	work()
	settled := s.low == math.MaxInt
	s.low = min(s.low, outer)
	return settled
}

// Try runs a part of a task, and reports whether it was done within some steps. If not,
// the cells that it had under way are left uncomputed, and the task goes on.
func (s *Solver) Try(steps int, work func()) (done bool) {
	outer, mark, low, changed := s.allowed, len(s.open), s.low, s.changed
	s.allowed = min(outer, s.spent+steps)
	defer func() {
		// Only the Try whose steps ran out stops the unwinding.
		own := s.allowed < outer && s.overrun
		if s.allowed = outer; own {
			_ = recover()
			s.abandon(mark)
			s.low, s.changed, s.overrun = low, changed, false
		}
	}()
	work()
	return true
}

package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// A Frame is a function in a calling context.
type Frame struct {
	Func   *program.Func
	Parent *Frame
	Edge   *program.Edge // from Parent
	Depth  int

	// A frame with no Parent either starts a path, and has no caller, or is
	// detached, and stands for every call of its function.
	detached bool

	children map[*program.Edge]*Frame
	asked    []question // all that was ever asked of the context, in order
	answers  map[question][]Origin
}

// Root returns a frame for fn as if nothing called it.
func Root(fn *program.Func) *Frame { return &Frame{Func: fn} }

// Enter returns the frame that f reaches by e.
func (f *Frame) Enter(e *program.Edge) *Frame {
	child := f.children[e]
	if child == nil {
		if f.children == nil {
			f.children = map[*program.Edge]*Frame{}
		}
		child = &Frame{Func: e.Func, Parent: f, Edge: e, Depth: f.Depth + 1, detached: f.detached}
		f.children[e] = child
	}
	return child
}

// Repeats reports whether e has been taken as often as is useful on the way to f.
func (f *Frame) Repeats(e *program.Edge) bool {
	taken := 0
	for ; f != nil && taken < maxNesting; f = f.Parent {
		if f.Edge == e {
			taken++
		}
	}
	return taken == maxNesting
}

// Detached reports whether f lies on no path: it is the context of a constructor
// or initializer that was found through the field or variable that it sets.
func (f *Frame) Detached() bool { return f.detached }

// The parameters of a question that are not in the function's signature.
const (
	Captured = -1 // the closure itself
	Received = -2 // what a handoff delivers
)

// A question asks a frame's context for a part of a parameter.
type question struct {
	param int
	want
}

// A Memo remembers a result for each function and key, and shares it between
// frames whose contexts give the same answers to what it took to compute. That
// keeps the analysis exact in context, and linear on a diamond of calls.
type Memo[K comparable, V any] struct {
	exact   map[frameKey[K]]V
	shared  map[funcKey[K]][]memoEntry[V]
	running map[edgeKey[K]]int
}

type frameKey[K comparable] struct {
	frame *Frame
	key   K
}

type funcKey[K comparable] struct {
	fn  *program.Func
	key K
}

type edgeKey[K comparable] struct {
	edge *program.Edge
	funcKey[K]
}

type memoEntry[V any] struct {
	frame *Frame
	asked []question
	value V
}

const (
	// maxNesting is how often a computation may be under way through one edge.
	// Twice follows a decorator wrapped in its own kind, and one turn of a recursion.
	maxNesting = 2
	// maxShared is how many contexts of a function are kept to compare with.
	maxShared = 16
)

// Do returns the result for f and key. If it is in the middle of computing that
// very result, it returns recursive, which should err towards silence.
func (m *Memo[K, V]) Do(t *Tracer, f *Frame, key K, recursive V, compute func() V) V {
	if m.exact == nil {
		m.exact, m.shared, m.running = map[frameKey[K]]V{}, map[funcKey[K]][]memoEntry[V]{}, map[edgeKey[K]]int{}
	}
	here, anywhere := frameKey[K]{f, key}, funcKey[K]{f.Func, key}
	if value, ok := m.exact[here]; ok {
		return value
	}
	entered := edgeKey[K]{f.Edge, anywhere}
	if m.running[entered] == maxNesting || !t.Spend(f.Func) {
		return recursive
	}
	m.exact[here] = recursive
	m.running[entered]++
	defer func() { m.running[entered]-- }()

	for _, entry := range m.shared[anywhere] {
		if t.agrees(f, entry.frame, entry.asked) {
			m.exact[here] = entry.value
			return entry.value
		}
	}
	value := compute()
	m.exact[here] = value
	recent := m.shared[anywhere]
	recent = recent[:min(len(recent), maxShared-1)]
	m.shared[anywhere] = slices.Concat([]memoEntry[V]{{f, f.asked, value}}, recent)
	return value
}

// agrees reports whether f's context answers the questions as other's did.
func (t *Tracer) agrees(f, other *Frame, questions []question) bool {
	return !slices.ContainsFunc(questions, func(q question) bool {
		return !slices.EqualFunc(t.answer(f, q), other.answers[q], func(a, b Origin) bool {
			return a.identity() == b.identity()
		})
	})
}

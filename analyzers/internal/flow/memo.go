package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// A Memo remembers a result for each function and key, and shares it between
// frames whose contexts give the same answers to what it took to compute. That
// keeps the analysis exact in context, and linear on a diamond of calls.
type Memo[K comparable, V any] struct {
	exact   map[frameKey[K]]memoEntry[V]
	shared  map[funcKey[K]][]memoEntry[V]
	running map[edgeKey[K]]int
}

type frameKey[K comparable] struct {
	frame *Frame
	key   K
}

type funcKey[K comparable] struct {
	fn      *program.Func
	receive program.Instr // at which a handoff enters it, if one does
	key     K
}

type edgeKey[K comparable] struct {
	edge *program.Edge
	funcKey[K]
}

type memoEntry[V any] struct {
	value V
	needs []*answer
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
		m.exact, m.shared, m.running = map[frameKey[K]]memoEntry[V]{}, map[funcKey[K]][]memoEntry[V]{}, map[edgeKey[K]]int{}
	}
	here, anywhere := frameKey[K]{f, key}, funcKey[K]{f.Func, f.Receive(), key}
	if entry, ok := m.exact[here]; ok {
		t.use(entry.needs...)
		return entry.value
	}
	entered := edgeKey[K]{f.Edge, anywhere}
	if m.running[entered] == maxNesting || !t.Spend(f.Func) {
		return recursive
	}
	entry := memoEntry[V]{value: recursive}
	m.exact[here] = entry
	m.running[entered]++
	defer func() { m.running[entered]-- }()

	known := m.shared[anywhere]
	fresh := false
	entry.needs = t.needs(f, func() {
		i := slices.IndexFunc(known, func(other memoEntry[V]) bool { return t.agrees(f, other.needs) })
		if fresh = i < 0; fresh {
			entry.value = compute()
		} else {
			entry.value = known[i].value
		}
	})
	m.exact[here] = entry
	if recent := m.shared[anywhere]; fresh {
		m.shared[anywhere] = slices.Concat([]memoEntry[V]{entry}, recent[:min(len(recent), maxShared-1)])
	}
	return entry.value
}

// agrees reports whether f's context gives the same answers as another's did.
func (t *Tracer) agrees(f *Frame, answers []*answer) bool {
	return !slices.ContainsFunc(answers, func(other *answer) bool {
		if t.floor == 0 { // no search is under way to bound it
			defer t.allow(f, other.mode)()
		}
		return !slices.EqualFunc(t.answer(f, other.question), other.origins, func(a, b Origin) bool {
			return a.identity() == b.identity()
		})
	})
}

// needs returns the answers of f's context that work uses.
func (t *Tracer) needs(f *Frame, work func()) []*answer {
	t.clock++
	outer, start := t.since, t.clock
	t.since = start
	work()
	t.since = outer

	var used []*answer
	for _, a := range f.asked {
		if a.used >= start {
			used = append(used, a)
		}
	}
	return used
}

// use notes that the work in hand rests on remembered answers.
func (t *Tracer) use(answers ...*answer) {
	for _, a := range answers {
		if a.used < t.since {
			a.used = t.clock
			t.use(a.needs...)
		}
	}
}

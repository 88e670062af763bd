package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Table holds a result for each function, key and context.
//
// While a result is computed, the table records what is asked of the frame's
// caller. Any other frame whose caller gives the same answers shares the result.
// The answers form a decision tree, so a look-up costs as many questions as the
// result needed, however many contexts there are. A frame for which a function's
// [Quota] has no room gets the result for all calls of the function together.
type Table[K comparable, V any] struct {
	domain fixpoint.Domain[V]
	merged func(V) V
	exact  map[frameKey[K]]*result[V]
	groups map[funcKey[K]]*group[V]
}

// NewTable returns an empty table. merged marks a result as one that stands in
// for a context which there was no room for.
func NewTable[K comparable, V any](domain fixpoint.Domain[V], merged func(V) V) *Table[K, V] {
	return &Table[K, V]{domain, merged, map[frameKey[K]]*result[V]{}, map[funcKey[K]]*group[V]{}}
}

type frameKey[K comparable] struct {
	frame *Frame
	key   K
}

type funcKey[K comparable] struct {
	fn      *ir.Func
	receive *digest.Instr // at which a handoff enters it, if one does
	blind   int           // 1 if its frame is; a key with no padding is hashed in one go
	key     K
}

// A result is that of one frame.
type result[V any] struct {
	cell     fixpoint.Cell[V]
	frame    *Frame
	start    int // the Tracer's clock when it was first computed
	needs    []*answer
	admitted bool
}

// A group holds the results of one function and key.
type group[V any] struct {
	tree    decision[V]
	running []*result[V]
	quota   Quota
}

// A decision is a question with a subtree for each answer, or a result, or empty.
type decision[V any] struct {
	question question
	next     map[uint64]*decision[V]
	result   *result[V]
	round    int // of result, when it was put here
}

// Get returns the result for f and key. compute may be called with another frame than f.
func (tb *Table[K, V]) Get(t *Tracer, f *Frame, key K, compute func(*Frame) V) V {
	t.Solver.Spend(1)
	anywhere := funcKey[K]{f.Func, f.Receive().Instr, int(f.root / blind), key}
	g := tb.groups[anywhere]
	if g == nil {
		g = new(group[V])
		tb.groups[anywhere] = g
	}
	if r := g.tree.current(); r != nil && r.cell.Final() { // most results need no context at all
		return r.cell.Get(t.Solver, tb.domain, nil)
	}
	r := tb.exact[frameKey[K]{f, key}]
	if r == nil {
		r = &result[V]{frame: f, start: t.clock + 1}
		tb.exact[frameKey[K]{f, key}] = r
	}
	v := r.cell.Get(t.Solver, tb.domain, func() (v V) {
		r.needs = t.needs(f, func() { v = tb.find(t, g, r, key, compute) })
		return v
	})
	t.use(r.needs...)
	return v
}

// find shares another frame's result if it can, and otherwise computes r's.
func (tb *Table[K, V]) find(t *Tracer, g *group[V], r *result[V], key K, compute func(*Frame) V) V {
	f := r.frame
	var differs *answer
	for _, outer := range slices.Backward(g.running) {
		if f.Within(outer.frame) {
			if differs = t.differing(f, outer.frame.usedSince(outer.start), true); differs == nil {
				return outer.cell.Get(t.Solver, tb.domain, nil)
			}
		}
	}
	leaf, path := g.tree.descend(t, f)
	if known := leaf.current(); known != nil {
		return known.cell.Get(t.Solver, tb.domain, nil)
	}
	if len(path) > 0 {
		differs = path[len(path)-1]
	}
	if r.admitted = r.admitted || f.Parent == nil || g.quota.Admit(Difference{differs}); !r.admitted {
		return tb.merged(tb.Get(t, t.root(f.Func, max(f.root, anyCall)), key, compute))
	}

	g.running = append(g.running, r)
	defer func() { g.running = g.running[:len(g.running)-1] }()
	v := compute(f)
	g.tree.insert(t, r)
	return v
}

// current returns the node's result, unless that is being computed anew.
func (d *decision[V]) current() *result[V] {
	if d.result == nil || !d.result.cell.Computed() || d.result.cell.Rounds() != d.round {
		return nil
	}
	return d.result
}

// descend follows f's answers as far as the tree has questions.
func (d *decision[V]) descend(t *Tracer, f *Frame) (leaf *decision[V], path []*answer) {
	for d.next != nil {
		_, a := t.ask(f, d.question)
		if d.next[a.print] == nil {
			d.next[a.print] = new(decision[V])
		}
		d, path = d.next[a.print], append(path, a)
	}
	return d, path
}

func (d *decision[V]) insert(t *Tracer, r *result[V]) {
	leaf, path := d.descend(t, r.frame)
	if leaf.current() != nil {
		return
	}
	for _, a := range r.frame.usedSince(r.start) {
		if !slices.Contains(path, a) {
			next := new(decision[V])
			*leaf = decision[V]{question: a.question, next: map[uint64]*decision[V]{a.print: next}}
			leaf = next
		}
	}
	leaf.result, leaf.round = r, r.cell.Rounds()
}

// A memo holds a result for each frame and key, and shares none between frames. It
// suits what is cheap to compute once, and asked for often.
type memo[K comparable, V any] map[frameKey[K]]remembered[V]

type remembered[V any] struct {
	value V
	needs []*answer
}

// Get returns the result for f and key. One that rests on a cycle which is still
// being solved is not kept.
func (m memo[K, V]) Get(t *Tracer, f *Frame, key K, compute func() V) V {
	r, ok := m[frameKey[K]{f, key}]
	if !ok && t.Solver.Settled(func() { r.needs = t.needs(f, func() { r.value = compute() }) }) {
		m[frameKey[K]{f, key}] = r
	}
	t.use(r.needs...)
	return r.value
}

package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A query starts a search in one function.
type query struct {
	value  digest.Ref
	result int // if value is returned: which result
	at     point
	want
}

const returned digest.Ref = -1

// A summary is what one function contributes to a query. Its origins have no Frame.
type summary struct {
	fn      *ir.Func
	mode    Mode
	origins originSet
	open    []openQuestion
	shared  []openShared
}

// An openQuestion is left for the function's caller.
type openQuestion struct {
	question
	trail *Trail
}

// An openShared is left for the rest of the program.
type openShared struct {
	shared
	trail *Trail
}

func (s *summary) size() int {
	if s == nil {
		return 0
	}
	return len(s.origins.list) + len(s.open) + len(s.shared)
}

// same compares two rounds of a cycle, in which a summary only grows.
func (s *summary) same(other *summary) bool { return s.size() == other.size() }

// incomplete returns s with an origin that stands for all that it lacks.
func (s *summary) incomplete() *summary {
	if s == nil {
		return nil
	}
	more := *s
	more.origins = originSet{list: append(slices.Clip(s.origins.list), cutShort(s.fn, s.mode))}
	return &more
}

func cutShort(fn *ir.Func, mode Mode) Origin {
	return Origin{Kind: Unknown, Location: Location{Instr: fn.Instr(0)}, Mode: mode}
}

// widened returns s with everything in it marked as Widened.
func (s *summary) widened() *summary {
	if s == nil {
		return nil
	}
	marked := &summary{s.fn, s.mode, originSet{
		list: slices.Clone(s.origins.list),
	}, slices.Clone(s.open), slices.Clone(s.shared)}
	for i := range marked.origins.list {
		marked.origins.list[i].Mode |= Widened
	}
	for i := range marked.open {
		marked.open[i].mode |= Widened
	}
	for i := range marked.shared {
		marked.shared[i].mode |= Widened
	}
	return marked
}

// MaxPaths is how many different parts of values one function may be asked for,
// besides one for each of its instructions. Further ones are Unknown.
const MaxPaths = 4096

// summarize returns what f's function contributes to q. In the first round of a
// cycle that is nothing.
func (t *Tracer) summarize(f *Frame, q query) *summary {
	if !t.admits(f.Func, q.path) {
		return (&summary{fn: f.Func, mode: q.mode}).incomplete()
	}
	found := t.summaries.Get(t, f, q, func(f *Frame) *summary { return t.newSearch(f, q.mode).run(q) })
	if found == nil {
		return &summary{}
	}
	return found
}

func (t *Tracer) admits(fn *ir.Func, path *ir.Path) bool {
	if path.Length() < 2 { // there are no more of those than the program has fields
		return true
	}
	asked := t.paths[fn]
	if asked == nil {
		asked = map[*ir.Path]bool{}
		t.paths[fn] = asked
	}
	if len(asked) < MaxPaths+len(fn.Instrs) {
		asked[path] = true
	}
	return asked[path]
}

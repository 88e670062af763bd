package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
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

// A summary is what one function contributes to a query. Its origins have no
// Frame unless they were found elsewhere.
type summary struct {
	origins originSet
	open    []openQuestion
}

type openQuestion struct {
	question
	trail *Trail
}

// A goal is a part of a value whose origins are still to be found.
type goal struct {
	want
	at    point // when it is read
	trail *Trail
}

// A task is a goal for a value that is part of no other. The writes to it
// between the points before and at have been dealt with.
type task struct {
	root   program.Instr
	before point
	goal
}

// A search computes one summary.
type search struct {
	*Tracer
	frame *Frame
	out   *summary
	todo  []task
	seen  map[taskKey]bool // only once todo is long
}

func (t *Tracer) summarize(f *Frame, q query, recursive *summary) *summary {
	return t.summaries.Do(t, f, q, recursive, func() *summary {
		s := &search{Tracer: t, frame: f, out: &summary{}}
		if q.value == returned {
			s.results(q.result, q.want)
		} else {
			s.follow(f.Func.Instr(q.value), goal{want: q.want, at: q.at})
		}
		for i := 0; i < len(s.todo) && t.Spend(f.Func); i++ {
			if t.weary() || s.out.origins.full {
				s.emit(Unknown, s.todo[i].root, s.todo[i].part(nil))
				break
			}
			s.recall(s.todo[i])
		}
		s.out.origins.has = nil
		return s.out
	})
}

func (g goal) part(path *program.Path) goal {
	g.path = path
	return g
}

func (g goal) when(in program.Instr) goal {
	g.at = in.Ref
	return g
}

func (g goal) with(mode Mode) goal {
	g.mode |= mode
	return g
}

func (g goal) after(step Step) goal {
	g.trail = g.trail.after(step)
	return g
}

// derived returns the goal for an input of the operation in.
func (g goal) derived(in program.Instr) goal {
	g.path, g.at, g.mode = nil, in.Ref, g.mode&^(Presence|filled|encoded)|Derived
	return g
}

func (s *search) emit(kind Kind, in program.Instr, g goal) {
	if kind == Empty && g.mode&(Derived|filled) == Derived && in.Op == digest.Alloc && (g.path == nil || in.Symbol() != "") {
		kind = Unknown // a variable that looks unset may be set through an alias
	}
	if (kind != Empty || g.mode&(filled|Derived) == 0) && (kind == Counter || g.mode&deciding == 0) {
		s.out.origins.add(Origin{Kind: kind, Location: Location{Instr: in}, Part: g.path, Mode: g.mode, Trail: g.trail})
	}
}

func (s *search) ingredient(kind payment.IngredientKind, in program.Instr, g goal) {
	switch {
	case kind == payment.Clock && g.mode&coarse != 0:
		s.emit(Date, in, g)
	case kind == payment.Attempt || g.mode&deciding == 0:
		s.out.origins.add(Origin{Kind: Ingredient, Ingredient: kind, Location: Location{Instr: in}, Mode: g.mode, Trail: g.trail})
	}
}

// follow queues a goal for v, by way of the value that v is part of.
func (s *search) follow(v program.Instr, g goal) {
	if !v.Valid() {
		return
	}
	if g.mode&(Presence|filled) == Presence && g.at != exit && g.path == nil {
		if block, _ := locate(v.Func, g.at); knownFilled(v, block) {
			g.mode |= filled
		}
	}
	for {
		if v.Op == digest.Box && g.path == nil && g.mode&Types != 0 {
			s.emit(Concrete, v, g)
			return
		}
		if g.mode&Deep != 0 && s.selected(v, g) {
			return
		}
		outer, path, ok := v.Within(g.path)
		if !ok {
			break
		}
		v, g.path = outer, path
	}
	if unrolled(g.path, g.mode) {
		s.emit(Unknown, v, g.part(nil))
		return
	}
	s.queue(task{root: v, before: g.at, goal: g.part(s.resolve(g.path))})
}

// resolve replaces each key in a path that is a parameter by the constant that
// the context passes for it, if there is one.
func (s *search) resolve(path *program.Path) *program.Path {
	if !path.Any(func(step program.Selector) bool { return step.Kind == program.ByValue }) {
		return path
	}
	step := path.Selector
	if step.Kind == program.ByValue {
		if key := s.frame.Func.Instr(step.Index); key.Op == digest.Param && key.Class == digest.Text {
			if constant, ok := s.entry(key, key); ok {
				step = constant
			}
		}
	}
	return s.Program.Path(step, s.resolve(path.Rest))
}

type taskKey struct {
	root       digest.Ref
	before, at point
	want
}

func (t *task) key() taskKey { return taskKey{t.root.Ref, t.before, t.at, t.want} }

func (s *search) queue(t task) {
	key := t.key()
	if len(s.todo) == shortList && s.seen == nil {
		s.seen = map[taskKey]bool{}
		for i := range s.todo {
			s.seen[s.todo[i].key()] = true
		}
	}
	if s.seen[key] || s.seen == nil && slices.ContainsFunc(s.todo, func(old task) bool { return old.key() == key }) {
		return
	}
	if s.todo = append(s.todo, t); s.seen != nil {
		s.seen[key] = true
	}
}

// unrolled reports whether path has gone round a recursive type or closure
// twice, or four times if Thorough. Following it further would never end.
func unrolled(path *program.Path, mode Mode) bool {
	turns := maxNesting
	if mode&Thorough != 0 {
		turns *= 2
	}
	const maxAnonymous = 8 // steps with no owner, as in "type T []T"
	for ; path.Length() > maxNesting; path = path.Rest {
		again := 0
		for later := path.Rest; later != nil; later = later.Rest {
			if later.Owner == path.Owner {
				again++
			}
		}
		if again >= maxAnonymous || again >= turns && path.Owner != "" {
			return true
		}
	}
	return false
}

// ask leaves a goal for the function's caller.
func (s *search) ask(param int, g goal) {
	g.path = s.Program.Portable(g.path)
	q := question{param, g.want}
	if !slices.ContainsFunc(s.out.open, func(open openQuestion) bool { return open.question == q }) {
		s.out.open = append(s.out.open, openQuestion{q, g.trail})
	}
}

// results follows one result of each return. The zero that comes with an error
// is never used, and is left out.
func (s *search) results(index int, w want) {
	for ret := range s.frame.Func.Each(digest.Return) {
		if index >= len(ret.Args) {
			continue
		}
		result, last := ret.Arg(index), ret.Arg(len(ret.Args)-1)
		g, feasible := s.chosen(ret.Block(), result, goal{want: w, at: ret.Ref})
		if failed := last.Class == digest.Error && !last.IsZero() && result.IsZero(); feasible && !failed {
			s.follow(result, g)
		}
	}
}

// descend adopts what the target of e contributes to a query. resume goes on
// with what is left to find in this function.
func (s *search) descend(e *program.Edge, q query, g goal, recursive *summary, resume func(program.Instr, goal)) {
	q.at, q.want = exit, want{s.Program.Portable(g.path), g.mode, g.divisor}
	below := s.summarize(s.frame.Enter(e), q, recursive)
	back := g.trail.after(Step{Kind: Returned, Instr: e.Site, Edge: e})
	for _, o := range below.origins.list {
		if o.Frame == nil {
			o.Location = o.Above(e)
		}
		o.Trail = o.Trail.then(back)
		s.out.origins.add(o)
	}
	for _, open := range below.open {
		next := goal{want: open.want, at: e.Site.Ref, trail: g.trail}
		if open.trail != nil { // a function that only passes the value on is not worth a step
			next.trail = open.trail.then(back).after(entered(e, open.question))
		}
		if arg := argument(e, open.param); arg.Valid() {
			resume(arg, next)
		} else {
			s.out.origins.addAll(s.supplied(e, open.question), next.trail)
		}
	}
}

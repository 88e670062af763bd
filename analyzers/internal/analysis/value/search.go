package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A goal is a part of a value whose origins are still to be found.
type goal struct {
	want
	at    point // when it is read
	trail *Trail
	layer int // how many layers of a folded chain it has passed: see fold.go
}

// A task is a goal for a value that is part of no other. The writes to it
// between the points before and at have been dealt with.
type task struct {
	root   ir.Instr
	before point
	goal
}

// A search computes one summary.
type search struct {
	tracer  *Tracer
	program *ir.Program
	frame   *Frame
	asked   *ir.Path // that of the query
	out     *summary
	todo    []task
	seen    map[taskKey]bool    // only once todo is long
	writes  map[taskKey][]write // of the values that have many
}

func (t *Tracer) newSearch(f *Frame, mode Mode) *search {
	return &search{tracer: t, program: t.Program, frame: f, out: &summary{fn: f.Func, mode: mode}}
}

// MaxTasks is how many parts of values one search may look at, besides a few for
// each instruction of its function. What is left then is Unknown.
const MaxTasks = 2048

func (s *search) run(q query) *summary {
	fn := s.frame.Func
	s.asked = q.path
	if q.value == returned {
		s.results(q.result, q.want)
	} else {
		s.follow(fn.Instr(q.value), goal{want: q.want, at: q.at})
	}
	for i := 0; i < len(s.todo); i++ { //nolint:intrange // the list grows
		if i == MaxTasks+8*len(fn.Instrs) {
			s.emit(Unknown, s.todo[i].root, s.todo[i].part(nil))
			break
		}
		s.tracer.Solver.Spend(1)
		s.recall(s.todo[i])
	}
	s.out.origins.has = nil
	return s.out
}

func (g goal) part(path *ir.Path) goal {
	g.path = path
	return g
}

func (g goal) when(in ir.Instr) goal {
	g.at = in.Ref
	return g
}

func (g goal) with(mode Mode) goal {
	g.mode |= mode
	return g
}

func (g goal) after(step Step) goal {
	if g.mode&bare == 0 {
		g.trail = g.trail.after(step)
	}
	return g
}

// derived returns the goal for an input of the operation in.
func (g goal) derived(in ir.Instr) goal {
	g.path, g.at, g.mode = nil, in.Ref, g.mode&^(Presence|filled|encoded)|Derived
	return g
}

func (s *search) emit(kind Kind, in ir.Instr, g goal) {
	if kind == Empty && g.mode&(Derived|filled) == Derived && in.Op == digest.Alloc &&
		(g.path == nil || in.Symbol() != "") {
		kind = Outside // a variable that looks unset may be set through an alias
	}
	if kind == Empty && g.mode&(Widened|Presence|filled|Derived) == Widened|Presence {
		kind = Unknown // some value of the type lacks it, which may or may not be this one
	}
	if (kind != Empty || g.mode&(filled|Derived) == 0) && (kind == Counter || g.mode&deciding == 0) {
		s.out.origins.add(Origin{Kind: kind, Location: Location{Instr: in}, Part: g.path, Mode: g.mode, Trail: g.trail})
	}
}

func (s *search) ingredient(kind payment.IngredientKind, in ir.Instr, g goal) {
	switch {
	case kind == payment.Clock && g.mode&coarse != 0:
		s.emit(Date, in, g)
	case kind == payment.Attempt || g.mode&deciding == 0:
		s.out.origins.add(Origin{
			Kind: Ingredient, Ingredient: kind, Location: Location{Instr: in}, Mode: g.mode, Trail: g.trail,
		})
	}
}

// follow queues a goal for v, by way of the value that v is part of.
func (s *search) follow(v ir.Instr, g goal) {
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
		if s.lacks(v, g.path) {
			return
		}
		// Any error may wrap any other, and which it is decides no wiring.
		if g.mode&bare != 0 && v.Class == digest.Error {
			s.emit(Outside, v, g.part(nil))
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
	if tail := recursiveTail(g.path, g.mode); tail != nil {
		s.share(shared{kind: lostObject, want: g.with(Widened).of(tail)}, g.trail)
		s.emit(Outside, v, g.part(nil).with(Widened))
		return
	}
	s.queue(task{root: v, before: g.at, goal: g.part(s.resolve(g.path, g.mode))})
}

// lacks reports whether v's type rules out a part. Such a goal comes from an interface
// or a type parameter, which stands for other types too.
func (s *search) lacks(v ir.Instr, part *ir.Path) bool {
	if part == nil || part.Kind > ir.ByCapture || part.Owner == "" || part.Owner == ir.RestField.Owner() ||
		v.Op == digest.Box {
		return false
	}
	switch v.Class {
	case digest.Struct, digest.Pointer:
		return v.Type() != "" && v.Type() != part.Owner && !v.Op.IsCall()
	case digest.Bool, digest.Number, digest.Text:
		return true
	}
	return false
}

// resolve replaces each key in a path that a parameter or a method gives by the
// constant that it is in this context, if there is one.
func (s *search) resolve(path *ir.Path, mode Mode) *ir.Path {
	if !path.Any(func(step ir.Selector) bool { return step.Kind == ir.ByValue }) {
		return path
	}
	step := path.Selector
	if step.Kind == ir.ByValue {
		key := s.frame.Func.Instr(step.Index)
		// As in handlers[event.Name()] and handlers[event.Kind].
		named := mode&Deep == 0 && (key.Op == digest.Invoke || key.Op == digest.Load && key.Arg(0).Op == digest.Field)
		if key.Class == digest.Text && (key.Op == digest.Param || named) {
			if constant, ok := s.entry(key, key); ok {
				step = constant
			}
		}
	}
	return s.program.Path(step, s.resolve(path.Rest, mode))
}

// How often a path may go round a recursive type or closure. Decorators, which hold one
// another in interfaces and function values, need more turns than data does.
const (
	MaxDataTurns   = 3
	MaxWiringTurns = 32
)

// recursiveTail returns the last turn of a path that has gone round a recursive
// type too often, or nil. Following it further would never end, so it is widened
// to that part of any value of the type.
func recursiveTail(path *ir.Path, mode Mode) *ir.Path {
	if path.Length() <= MaxDataTurns {
		return nil
	}
	var tail *ir.Path
	for step := path; step != nil && tail == nil; step = step.Rest {
		limit := MaxDataTurns
		if step.Owner == "" || wraps(step.Selector) && mode&(Deep|Presence) == 0 { // the first as in "type T []T"
			limit = MaxWiringTurns
		}
		var last *ir.Path
		for later := step; later != nil; later = later.Rest {
			if later.Owner == step.Owner {
				limit, last = limit-1, later
			}
		}
		if limit < 0 {
			tail = last
		}
	}
	return tail
}

type taskKey struct {
	root       digest.Ref
	before, at point
	layer      int
	want
}

func (t *task) key() taskKey { return taskKey{t.root.Ref, t.before, t.at, t.layer, t.want} }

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

// ask leaves a goal for the function's caller.
func (s *search) ask(param int, g goal) {
	g.path = s.program.Portable(g.path)
	if g.mode&Constant != 0 && g.path.Any(func(step ir.Selector) bool { return step.Kind == ir.ByContext }) {
		s.emit(Outside, s.frame.Func.Instr(0), g) // what a context holds is the request's
		return
	}
	if s.shortcut(g) {
		return
	}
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
			if s.answersNone(ret, index, w.path) {
				g.mode |= filled
			}
			s.follow(result, g)
		}
	}
}

// share leaves a goal for the rest of the program.
func (s *search) share(q shared, trail *Trail) {
	q.path = s.program.Portable(q.path)
	if q.kind >= lostValue && (q.path == nil || q.kind == lostValue && q.path.Kind == ir.ByField) {
		return
	}
	if !slices.ContainsFunc(s.out.shared, func(open openShared) bool { return open.shared == q }) {
		s.out.shared = append(s.out.shared, openShared{q, trail})
	}
}

// descend adopts what the target of e contributes to a query. resume goes on
// with each argument that is left to follow in this function.
func (s *search) descend(e *ir.Edge, q query, g goal, resume func(ir.Instr, goal)) {
	s.adopt(e, q, g, func(open question, next goal) {
		if arg, path := argument(e, open); arg.Valid() {
			resume(arg, next.part(path))
			return
		}
		given, elsewhere := supplied(e, open)
		if s.share(elsewhere, next.trail); given.Instr.Valid() {
			s.out.origins.addAll([]Origin{given}, next.trail)
		}
	})
}

// adopt takes over the origins that e's target has for a query, and hands each
// question that it leaves open to answer.
func (s *search) adopt(e *ir.Edge, q query, g goal, answer func(question, goal)) {
	q.at, q.want = exit, g.of(s.program.Portable(g.path))
	below := s.tracer.summarize(s.frame.Enter(e), q)
	s.tracer.Solver.Spend(below.size())
	back := g.after(Step{Kind: Returned, Instr: e.Site, Edge: e}).trail
	for _, o := range below.origins.list {
		o.Location, o.Trail = o.Above(e), o.Trail.then(back)
		s.out.origins.add(o)
	}
	for _, open := range below.shared {
		s.share(open.shared, open.trail.then(back))
	}
	for _, open := range below.open {
		next := goal{want: open.want, at: e.Site.Ref, trail: g.trail}
		if open.trail != nil { // a function that only passes the value on is not worth a step
			next.trail = open.trail.then(back).after(entered(e, open.question))
		}
		if instead, ok := s.tracer.tangled(s.frame, e, open.question); ok {
			s.share(instead, next.trail)
		} else {
			answer(s.tracer.unwound(s.frame, e, open.question), next)
		}
	}
}

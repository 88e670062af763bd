package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Some values do not travel along the calls of a path: they are in a package-level
// variable, on a channel, or in an object whose making is out of sight. Such a
// value may be whatever any code puts there. That is a question of reachability,
// with no fixed point to find: each place that writes has a summary, whose open
// questions lead to that function's callers, and so on, each visited once.
//
// Those summaries are computed in blind frames, whose callers answer nothing. So
// one such search never starts another, and a dynamic call on the way keeps all
// its targets.

// A shared is a question for the whole program.
type shared struct {
	kind    sharedKind
	holder  digest.Symbol // of inHolder
	fn      *ir.Func      // of passed and sent
	param   int           // of passed; of sent, the Receive
	through *ir.Chain     // of passed: the only call that is meant, or nil
	job     *Job          // of enqueued, unless start is set
	start   *ir.Edge      // of enqueued: the callback whose parameter is meant
	want
}

type sharedKind uint8

const (
	inHolder   sharedKind = iota // what is written to a field or variable
	passed                       // what callers pass for a parameter
	sent                         // what is sent to a Receive
	enqueued                     // what a job is given
	lostValue                    // a captured variable or context value, of a value whose history is lost
	lostObject                   // that, or a field: what is written to it in any value of the type
)

// MaxShared is how many questions one search of the whole program may visit.
// One origin that is Unknown stands for the rest.
const MaxShared = 20_000

// reach returns the origins that the whole program has for a question that came up in f.
func (t *Tracer) reach(f *Frame, start shared) []Origin {
	if start.kind >= lostValue && start.path == nil {
		return nil
	}
	if f.root == blind || start.mode&Near != 0 {
		return []Origin{t.unseen(f, question{want: start.want}, Outside)}
	}
	if known, ok := t.reachable[start]; ok {
		return known
	}
	if alias, ok := t.Program.Alias(start.holder); ok {
		// Only synthetic code reads it, so this cannot lead back here, and need not be blind.
		frame := t.enter(alias.Value.Func, alias.Call, anyCall)
		return t.trace(frame, query{value: alias.Value.Ref, at: exit, want: start.want})
	}
	r := &reacher{tracer: t, seen: map[shared]bool{start: true}, todo: []openShared{{shared: start}}}
	for i := 0; i < len(r.todo); i++ { //nolint:intrange // the list grows
		if i == MaxShared {
			r.found.add(cutShort(r.last, start.mode).in(t.AnyCall(r.last)))
			break
		}
		t.Solver.Spend(1)
		r.expand(r.todo[i].shared, r.todo[i].trail)
	}
	t.reachable[start] = slices.Clip(r.found.list)
	return t.reachable[start]
}

// A reacher is one search of the whole program.
type reacher struct {
	tracer *Tracer
	found  originSet
	seen   map[shared]bool
	todo   []openShared
	last   *ir.Func
}

func (r *reacher) queue(q shared, trail *Trail) {
	if !r.seen[q] {
		if r.seen[q] = true; q.mode&bare != 0 {
			trail = nil
		}
		r.todo = append(r.todo, openShared{q, trail})
	}
}

// visit adds what fn contributes to a query, in one call of it or, if that is nil, in all.
func (r *reacher) visit(fn *ir.Func, call *ir.Chain, q query, trail *Trail) {
	r.adopt(fn, call, r.summary(fn, call, q), trail)
}

func (r *reacher) summary(fn *ir.Func, call *ir.Chain, q query) *summary {
	t := r.tracer
	q.path, r.last = t.Program.Portable(q.path), fn
	return t.summarize(t.enter(fn, call, blind), q)
}

// enter returns the frame of fn in a chain of calls that starts at a root of some kind.
func (t *Tracer) enter(fn *ir.Func, call *ir.Chain, kind rootKind) *Frame {
	if call == nil {
		return t.root(fn, kind)
	}
	return t.enter(call.Site.Func, call.Outer, kind).Enter(call.Edge)
}

func (r *reacher) adopt(fn *ir.Func, call *ir.Chain, s *summary, trail *Trail) {
	frame := r.tracer.enter(fn, call, anyCall)
	r.tracer.Solver.Spend(s.size())
	for _, o := range s.origins.list {
		o.Trail = o.Trail.then(trail)
		r.found.add(o.in(frame))
	}
	for _, open := range s.open {
		r.queue(shared{kind: passed, fn: fn, param: open.param, through: call, want: open.want}, open.trail.then(trail))
	}
	for _, open := range s.shared {
		r.queue(open.shared, open.trail.then(trail))
	}
}

func (r *reacher) expand(q shared, trail *Trail) {
	switch q.kind {
	case inHolder:
		r.holder(q.holder, q.want, trail)
	case enqueued:
		r.enqueued(q, trail)
	case passed:
		r.passed(q, trail)
	case sent:
		for _, e := range r.tracer.Program.Senders(q.fn.Instr(digest.Ref(q.param))) {
			r.kept(e.Site, e.Site.Arg(1), nil, q.want, trail)
		}
	default:
		r.lost(q, trail)
	}
}

func (r *reacher) passed(q shared, trail *Trail) {
	asked := question{q.param, q.want}
	var calls []*ir.Edge
	var outer *ir.Chain
	switch {
	case q.through != nil:
		calls, outer = []*ir.Edge{q.through.Edge}, q.through.Outer
	case q.param == Captured:
		r.queue(shared{kind: lostValue, want: q.want}, trail)
		return
	default:
		calls = slices.DeleteFunc(slices.Clone(q.fn.Callers), func(e *ir.Edge) bool { return e.Kind == ir.Handoff })
	}
	for _, e := range calls {
		if arg, path := argument(e, asked); arg.Valid() {
			for _, call := range r.tracer.handings(e, outer) {
				r.visit(e.Site.Func, call, query{
					value: arg.Ref, at: e.Site.Ref, want: q.of(path),
				}, trail.after(entered(e, asked)))
			}
			continue
		}
		given, elsewhere := supplied(e, asked)
		if r.queue(elsewhere, trail); given.Instr.Valid() {
			r.found.addAll([]Origin{given.in(r.tracer.AnyCall(e.Site.Func))}, trail)
		}
	}
	if len(calls) > 0 {
		return
	}
	r.queue(shared{kind: lostObject, want: q.want}, trail)
	if p := r.tracer.Program; q.path == nil || len(p.Stores(q.path.Owner.Member(q.path.Name))) == 0 {
		r.found.addAll([]Origin{r.tracer.unseen(r.tracer.AnyCall(q.fn), asked, Outside)}, trail)
	}
}

// handings returns the calls of e's own function in which it may be taken, or only
// outer if that is known or all of them may.
func (t *Tracer) handings(e *ir.Edge, outer *ir.Chain) []*ir.Chain {
	if outer != nil || e.Site.Op != digest.Apply {
		return []*ir.Chain{outer}
	}
	if t.handed[e] == nil {
		t.handed[e] = []*ir.Chain{nil}
		if calls := e.Handings(); len(calls) > 0 && len(calls) < len(e.Site.Func.Callers) &&
			calls[0].Func == e.Site.Func {
			t.handed[e] = nil
			for _, call := range calls {
				t.handed[e] = append(t.handed[e], t.Program.Chain(call, nil))
			}
		}
	}
	return t.handed[e]
}

func (r *reacher) lost(q shared, trail *Trail) {
	p, first := r.tracer.Program, q.path
	switch {
	case first == nil:
	case first.Kind == ir.ByCapture:
		for _, maker := range p.Makers(p.Func(first.Owner)) {
			r.visit(maker.Func, nil, query{value: maker.Ref, at: exit, want: q.want}, trail)
		}
	case first.Kind == ir.ByContext:
		for _, with := range r.tracer.contextWriters(first.Selector) {
			role, _ := ir.Role[catalog.With](with)
			r.kept(with.Site, with.Operand(role.Value), nil, q.of(first.Rest), trail)
		}
	case first.Kind == ir.ByField && q.kind == lostObject && p.Owns(first.Owner):
		r.queue(shared{kind: inHolder, holder: first.Owner.Member(first.Name), want: q.of(first.Rest)}, trail)
	}
}

// holder adds what is written anywhere to a part of a field or variable.
func (r *reacher) holder(holder digest.Symbol, w want, trail *Trail) {
	p := r.tracer.Program
	if alias, ok := p.Alias(holder); ok {
		r.visit(alias.Value.Func, alias.Call, query{value: alias.Value.Ref, at: exit, want: w}, trail)
		return
	}
	for _, store := range p.Stores(holder) {
		written := pathFrom(holder, store.Arg(0))
		overlap, ok := ir.Overlaps(written, w.path)
		if !ok || !overlap.Covers && w.mode&Deep == 0 {
			continue
		}
		for _, call := range r.registrations(store.Func, written, w.path) {
			r.kept(store, store.Arg(1), call, w.of(overlap.Rest), trail)
		}
	}
	for _, e := range r.tracer.callsOn(holder) {
		r.mutated(e, w, trail)
	}
}

// pathFrom returns the path from a field or variable to an address within it.
func pathFrom(holder digest.Symbol, addr ir.Instr) (path *ir.Path) {
	for !addr.Op.IsAddress() || addr.Symbol() != holder {
		outer, longer, ok := addr.Within(path)
		if !ok {
			return nil
		}
		addr, path = outer, longer
	}
	return path
}

// registrations returns the calls of a function such as
//
//	func (b *Bus) On(name string, h Handler) { b.handlers[name] = h }
//
// that may write the entry which is read. For any other write it returns only nil.
func (r *reacher) registrations(fn *ir.Func, written, read *ir.Path) []*ir.Chain {
	byName := written != nil && read != nil && written.Kind == ir.ByValue && read.Kind == ir.ByKey
	if !byName || fn.Instr(written.Index).Op != digest.Param || len(fn.Callers) == 0 {
		return []*ir.Chain{nil}
	}
	var calls []*ir.Chain
	for _, e := range fn.Callers {
		if name := e.Passes(int(written.Index)); !name.Valid() || name.Op != digest.Const || name.Text() == read.Name {
			calls = append(calls, r.tracer.Program.Chain(e, nil))
		}
	}
	return calls
}

// mutated adds what a method writes into its receiver, which a field or variable holds.
func (r *reacher) mutated(e *ir.Edge, w want, trail *Trail) {
	if role, ok := ir.Role[catalog.Holds](e); ok {
		if w.path.StartsWithElement() {
			r.kept(e.Site, e.Operand(role.Value), nil, w.of(w.path.Rest), trail)
		}
		return
	}
	if e.Func == nil || w.mode&(Deep|Presence) != 0 || w.path == nil || r.tracer.fixed(w.path) {
		return
	}
	writes := *r.summary(e.Func, r.tracer.Program.Chain(e, nil), query{at: exit, want: w})
	writes.open = slices.DeleteFunc(slices.Clone(writes.open), func(open openQuestion) bool { return open.param == 0 })
	r.adopt(e.Func, r.tracer.Program.Chain(e, nil), &writes, trail.after(Step{Kind: Kept, Instr: e.Site}))
}

// kept follows a value that the instruction by leaves for other code to find.
func (r *reacher) kept(by, v ir.Instr, call *ir.Chain, w want, trail *Trail) {
	if w.mode&(Presence|Widened) == Presence {
		w.mode |= filled // with no order among the writes, a reset proves nothing
	}
	q := query{value: v.Ref, at: by.Ref, want: w}
	if v.Class.Shared() && len(by.Loops()) == 0 {
		q.at = exit // it may be filled in after it is stored
	}
	r.visit(by.Func, call, q, trail.after(Step{Kind: Kept, Instr: by}))
}

// callsOn returns the calls that may write into what a field or variable holds:
// those of the user's methods, and of a library's containers.
func (t *Tracer) callsOn(holder digest.Symbol) []*ir.Edge {
	if t.mutators == nil {
		t.mutators = map[digest.Symbol][]*ir.Edge{}
		for _, fn := range t.Program.Funcs {
			for call := range fn.Each(digest.Call) {
				if !call.Has(digest.OnReceiver) || len(call.Edges()) == 0 {
					continue
				}
				e, on := call.Edges()[0], call.Arg(0).Holder()
				holds, _ := ir.Role[catalog.Holds](e)
				wires := e.Func != nil && slices.ContainsFunc(e.Arguments(), isWiring)
				if on.Valid() && (wires || holds.Value != 0) {
					t.mutators[on.Symbol()] = append(t.mutators[on.Symbol()], e)
				}
			}
		}
	}
	return t.mutators[holder]
}

func isWiring(v ir.Instr) bool { return v.Has(digest.Wired) && !catalog.IsContext(v.Type()) }

func (t *Tracer) contextWriters(key ir.Selector) []*ir.Edge {
	if t.withs == nil {
		withs := map[ir.Selector][]*ir.Edge{}
		for _, e := range t.Program.External(ir.Is[catalog.With]) {
			role, _ := ir.Role[catalog.With](e)
			keys := []ir.Instr{e.Operand(role.Key)}
			if param := keys[0].Unboxed(); param.Op == digest.Param {
				for _, call := range param.Func.Callers {
					keys = append(keys, call.Passes(int(param.Index)))
				}
			}
			for _, key := range keys {
				if key.Valid() && !slices.Contains(withs[ir.ContextSelector(key)], e) {
					withs[ir.ContextSelector(key)] = append(withs[ir.ContextSelector(key)], e)
				}
			}
		}
		t.withs = withs
	}
	return t.withs[key]
}

// contextKey returns the step to the context value at key, which a helper may have
// been handed. Keys that stay unknown are told apart by their type alone.
func (t *Tracer) contextKey(f *Frame, key, at ir.Instr) ir.Selector {
	if key.Unboxed().Op == digest.Param {
		if origins := t.Trace(f, key, nil, at, 0); len(origins) == 1 && origins[0].Instr.Op == digest.Const {
			key = origins[0].Instr
		}
	}
	return ir.ContextSelector(key)
}

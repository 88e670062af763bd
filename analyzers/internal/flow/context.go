package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// answer returns what f's context passes for a question.
func (t *Tracer) answer(f *Frame, q question) []Origin {
	if a := f.answers[q]; a != nil {
		t.use(a)
		return a.origins // none yet, if this is a cycle of callers
	}
	if f.answers == nil {
		f.answers = map[question]*answer{}
	}
	a := &answer{question: q, used: t.clock}
	f.answers[q], f.asked = a, append(f.asked, a)

	var found originSet
	if f.Parent != nil {
		a.needs = t.needs(f.Parent, func() { t.passedBy(f.Parent, f.Edge, q, &found) })
	} else {
		t.unbound(f, q, &found)
	}
	a.origins = found.list
	return a.origins
}

// unbound answers a question for a frame that has no parent.
func (t *Tracer) unbound(f *Frame, q question, found *originSet) {
	if q.param == Captured {
		found.addAll(t.elsewhere(q.want, false), nil)
		return
	}
	unknown := Origin{Location: Location{Instr: f.Func.Instr(digest.Ref(q.param)), Frame: f}, Part: q.path, Mode: q.mode}
	for _, e := range f.Func.Callers {
		if !f.detached || e.Kind == program.Handoff {
			continue
		}
		if t.weary() || q.mode&Thorough == 0 && len(f.Func.Callers) > maxFanIn {
			found.add(unknown)
			break
		}
		t.passedBy(t.AnyCall(e.Site.Func), e, q, found)
	}
	if len(found.list) == 0 {
		// A receiver holds what a constructor gave it. Another parameter is its
		// caller's business, and more likely read from storage.
		kept := f.detached || q.mode&(Deep|Presence) == 0 || f.Func.Method && q.param == 0
		found.addAll(t.elsewhere(q.want, kept), nil)
	}
	if len(found.list) == 0 {
		found.add(unknown)
	}
}

// argument returns the value that e passes for a question's parameter, or none.
func argument(e *program.Edge, param int) program.Instr {
	switch param {
	case Captured:
		return e.Captures()
	case Received:
		return e.Site.Arg(1)
	}
	return e.Passes(param)
}

func entered(e *program.Edge, q question) Step {
	return Step{Kind: Entered, Instr: e.Site, Edge: e, Param: q.param, Part: q.path}
}

func (t *Tracer) passedBy(caller *Frame, e *program.Edge, q question, found *originSet) {
	if arg := argument(e, q.param); arg.Valid() {
		found.addAll(t.trace(caller, query{value: arg.Ref, at: e.Site.Ref, want: q.want}), &Trail{step: entered(e, q)})
		return
	}
	for _, o := range t.supplied(e, q) {
		if o.Frame == nil {
			o.Frame = caller
		}
		found.add(o)
	}
}

// supplied returns the origins of a parameter that e's site does not pass itself.
func (t *Tracer) supplied(e *program.Edge, q question) []Origin {
	if e.Kind == program.Handoff || e.Kind == program.Capture {
		return t.answer(t.AnyCall(e.Func), q)
	}
	given := Origin{Location: Location{Instr: e.Site}, Part: q.path, Mode: q.mode}
	if role, _ := program.Role[catalog.Callback](e.Runner); role.Attempt != 0 && role.Attempt.Index() == q.param {
		given.Kind, given.Ingredient = Ingredient, payment.Attempt
	}
	return append(t.elsewhere(q.want, false), given)
}

// AnyCall returns the detached frame of fn.
func (t *Tracer) AnyCall(fn *program.Func) *Frame {
	if t.detached[fn] == nil {
		t.detached[fn] = &Frame{Func: fn, detached: true}
	}
	return t.detached[fn]
}

// elsewhere returns what the rest of the program puts in a part of a value whose
// own history is lost: a captured variable, a context value and, if fields is
// set, a field of any value of the type.
func (t *Tracer) elsewhere(w want, fields bool) []Origin {
	if w.path == nil {
		return nil
	}
	var found originSet
	switch w.path.Kind {
	case program.ByCapture:
		for _, maker := range t.Program.Makers(t.Program.Func(w.path.Owner)) {
			found.addAll(t.trace(t.AnyCall(maker.Func), query{value: maker.Ref, at: exit, want: w}), nil)
		}
	case program.ByContext:
		for _, with := range t.contextWriters(w.path.Selector) {
			role, _ := program.Role[catalog.With](with)
			t.kept(with.Site, with.Operand(role.Value), want{w.path.Rest, w.mode, w.divisor}, &found)
		}
	case program.ByField:
		if fields && t.Program.Owns(w.path.Owner) {
			return t.stored(w.path.Owner.Member(w.path.Name), want{w.path.Rest, w.mode, w.divisor})
		}
	}
	return found.list
}

// stored returns what is written anywhere to a part of a field or variable.
func (t *Tracer) stored(holder digest.Symbol, w want) []Origin {
	var found originSet
	stores := t.Program.Stores(holder)
	if w.mode&Thorough == 0 && len(stores) > maxFanIn*maxFanIn {
		return nil
	}
	for _, store := range stores {
		addr, written := store.Arg(0), (*program.Path)(nil)
		for ok := true; ok && !(addr.Op.IsAddress() && addr.Symbol() == holder); {
			var outer program.Instr
			if outer, written, ok = addr.Within(written); ok {
				addr = outer
			}
		}
		if overlap, ok := program.Overlaps(written, w.path); ok && (overlap.Covers || w.mode&Deep != 0) {
			t.kept(store, store.Arg(1), want{overlap.Rest, w.mode, w.divisor}, &found)
		}
	}
	return slices.Clip(found.list)
}

func (t *Tracer) kept(by, value program.Instr, w want, found *originSet) {
	if w.mode&Presence != 0 {
		w.mode |= filled // with no order among the writes, a reset proves nothing
	}
	if t.weary() {
		found.add(Origin{Location: Location{Instr: value, Frame: t.AnyCall(by.Func)}, Mode: w.mode})
		return
	}
	q := query{value: value.Ref, at: by.Ref, want: w}
	if value.Class.Shared() && len(by.Loops()) == 0 {
		q.at = exit // it may be filled in after it is stored
	}
	found.addAll(t.trace(t.AnyCall(by.Func), q), &Trail{step: Step{Kind: Kept, Instr: by}})
}

func (t *Tracer) contextWriters(key program.Selector) []*program.Edge {
	if t.withs == nil {
		t.withs = map[program.Selector][]*program.Edge{}
		for _, e := range t.Program.External(program.Is[catalog.With]) {
			role, _ := program.Role[catalog.With](e)
			selector := t.contextKey(t.AnyCall(e.Site.Func), e.Operand(role.Key), e.Site)
			t.withs[selector] = append(t.withs[selector], e)
		}
	}
	return t.withs[key]
}

// contextKey returns the step to the context value at key, which a helper may have
// been handed. Keys that stay unknown are told apart by their type alone.
func (t *Tracer) contextKey(f *Frame, key, at program.Instr) program.Selector {
	if key.Unboxed().Op == digest.Param {
		if origins := t.Trace(f, key, nil, at, 0); len(origins) == 1 && origins[0].Instr.Op == digest.Const {
			key = origins[0].Instr
		}
	}
	return program.ContextSelector(key)
}

package value

import (
	"hash/maphash"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Two frames of a function are the same context if their callers give the same
// answers to all that was asked. This file records what was asked, and compares.

// needs returns the answers of f's caller that work uses, in the order of use.
func (t *Tracer) needs(f *Frame, work func()) []*answer {
	t.clock++
	outer, start := t.since, t.clock
	t.since = start
	defer func() { t.since = outer }()
	work()
	return f.usedSince(start)
}

func (f *Frame) usedSince(start int) []*answer {
	var used []*answer
	for a := f.latest; a != nil && a.used >= start; a = a.earlier {
		if !a.abandoned {
			used = append(used, a)
		}
	}
	slices.Reverse(used)
	return used
}

// promote makes a the latest in its frame's list of answers by use.
func (a *answer) promote() {
	f := a.frame
	if f.latest == a {
		return
	}
	if a.later != nil {
		a.later.earlier = a.earlier
	}
	if a.earlier != nil {
		a.earlier.later = a.later
	}
	if f.latest != nil {
		f.latest.later = a
	}
	a.earlier, a.later, f.latest = f.latest, nil, a
}

// use notes that the work in hand rests on answers, and so on what those rest on.
func (t *Tracer) use(answers ...*answer) {
	for _, a := range answers {
		if a.used < t.since || a.echo && !t.echoing {
			t.clock++
			a.used, a.echo = t.clock, a.echo && t.echoing
			a.promote()
			t.Solver.Spend(1)
			t.use(a.needs...)
		}
	}
}

// differing returns f's answer to the first question that another frame's caller
// answered differently, or nil.
//
// If f is a recursive call from the other frame, each question to f is passed on
// to that frame as a longer one, its echo. Echoes are not asked again, or the
// comparison would never end. So a recursive call is taken for its caller's context
// if it agrees with it for one turn.
func (t *Tracer) differing(f *Frame, others []*answer, recursive bool) *answer {
	outer := t.echoing
	defer func() { t.echoing = outer }()
	for _, other := range others {
		if recursive && other.echo || other.abandoned {
			continue
		}
		t.echoing = outer || recursive || other.echo
		t.Solver.Spend(1)
		if _, own := t.ask(f, other.question); own.print != other.print {
			return own
		}
	}
	return nil
}

// A Difference is an answer by which a frame differs from a context.
type Difference struct{ answer *answer }

// Differs compares f with a context: with the questions to that frame from the
// number from on. It reports the first difference, and how many questions there were.
func (t *Tracer) Differs(f, context *Frame, from int) (d Difference, differs bool, asked int) {
	asked = len(context.asked)
	if f == context {
		return d, false, asked
	}
	d.answer = t.differing(f, context.asked[from:asked], f.Within(context))
	return d, d.answer != nil, asked
}

// MaxContexts bounds the contexts of a function: it may have this many, and this
// many more for each origin that tells a new one from the others. So plumbing has
// a context for each closure that it is handed, but not one for each combination
// of its arguments.
const MaxContexts = 8

// A Quota counts the contexts of one function. The zero Quota has none.
type Quota struct {
	free int
	by   map[quotaKey]int
}

type quotaKey struct {
	question
	origin uint64
}

// Admit reports whether there is room for a context that differs so from the others.
func (q *Quota) Admit(d Difference) bool {
	if q.free < MaxContexts {
		q.free++
		return true
	}
	if d.answer == nil {
		return false
	}
	if q.by == nil {
		q.by = map[quotaKey]int{}
	}
	for _, origin := range append(slices.Clip(d.answer.parts), 0) {
		if key := (quotaKey{d.answer.question, origin}); q.by[key] < MaxContexts {
			q.by[key]++
			return true
		}
	}
	return false
}

// A likeness is all of an origin that an asker may depend on.
type likeness struct {
	identity
	name  string
	frame *Frame
	calls [4]*ir.Edge
}

// fingerprint returns a hash of a set of origins, and one of each.
func (t *Tracer) fingerprint(f *Frame, origins []Origin) (all uint64, each []uint64) {
	if len(origins) == 1 && origins[0].spoilsConstant() {
		return 1, nil
	}
	// A name that may be an input, or any of many other things, spells nothing.
	if len(origins) > shortList && origins[0].Mode&(Deep|ByName) == ByName &&
		slices.ContainsFunc(origins, Origin.Opaque) {
		return 1, nil
	}
	for i := range origins {
		o := &origins[i]
		// Among many, which inputs they are decides nothing, and no message would list them.
		if inert := o.Kind <= Stored && o.Column == nil ||
			o.Kind == Item; inert && len(origins) > shortList && o.Mode&(Deep|ByName) != 0 {
			each = append(each, uint64(o.Kind)+1)
		} else {
			each = append(each, maphash.Comparable(t.seed, o.likeness(f)))
		}
	}
	each = slices.Clip(slices.Compact(each))
	for _, part := range slices.Compact(slices.Sorted(slices.Values(each))) {
		all += part
	}
	return all, each
}

func (o *Origin) likeness(f *Frame) likeness {
	l := likeness{identity: o.identity()}
	switch in := o.Instr; {
	case o.Kind == Literal && l.instr != nil:
		l.instr, l.anchor, l.name = nil, nil, in.Text()
	case o.Kind == Outside && o.Mode&(Deep|ByName) != 0 && in.Op != digest.Param:
		l.instr, l.anchor, l.name = nil, nil, string(in.Symbol())
		for _, arg := range in.Operands() {
			if arg.Op == digest.Const {
				l.name += " " + arg.Text()
			}
		}
	case o.Opaque() && (o.Mode&Types != 0 || o.Part.Any(func(s ir.Selector) bool { return s.Kind == ir.ByCapture })):
		l.part = nil // wiring that is out of sight is the same at every depth
	case o.isWired() && !f.runs(in.Symbol()):
		// Where it was made is nothing to a caller. What it holds is another question.
		l.instr, l.anchor, l.name = nil, nil, string(in.Symbol())
	case o.isWired():
		// Decorators of one type are told apart by the calls that made them, or would pass for a recursion.
		for i, d := 0, o.Below; d != nil && i < len(l.calls); i, d = i+1, d.Next {
			l.calls[i] = d.Edge
		}
	case o.Kind == Made && o.Mode&Deep == 0 && isFormula(in):
		// The asker will go on to its operands, in the frame where it is made.
		l.frame = o.Frame
	}
	return l
}

// runs reports whether f or one of its callers is a function, or a method of a type.
func (f *Frame) runs(s digest.Symbol) bool {
	for ; f != nil; f = f.Parent {
		if f.Func.Symbol == s || f.Edge != nil && f.Edge.On == s {
			return true
		}
	}
	return false
}

// isFormula reports whether a text or statement is put together from its function's inputs.
func isFormula(in ir.Instr) bool {
	call := in.Library()
	configures := ir.Is[catalog.Setting](call) || ir.Is[catalog.NewRequest](call) || ir.Is[catalog.NewJob](call)
	return (in.Class == digest.Text || ir.Is[catalog.Clause](call) || configures) &&
		in.DependsOn(func(v ir.Instr) bool { return v.Op == digest.Param || v.Op == digest.Free })
}

// Answer returns a number that is the same for the frames that answer alike where d differs.
func (t *Tracer) Answer(f *Frame, d Difference) uint64 {
	outer := t.echoing
	defer func() { t.echoing = outer }()
	t.echoing = true
	t.Solver.Spend(1)
	_, a := t.ask(f, d.answer.question)
	return a.print
}

// Novelty returns f's own answer to the question on which d differs.
func (t *Tracer) Novelty(f *Frame, d Difference) Difference {
	if d.answer == nil {
		return d
	}
	return Difference{f.answers[d.answer.question]}
}

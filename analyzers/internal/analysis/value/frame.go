package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/fixpoint"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Frame is one call of a function: the place to ask what its parameters hold.
type Frame struct {
	Func   *ir.Func
	Parent *Frame
	Edge   *ir.Edge // from Parent
	Depth  int

	root     rootKind
	children map[*ir.Edge]*Frame
	asked    []*answer // in the order of asking
	latest   *answer   // in the order of use
	answers  map[question]*answer
}

// A rootKind says what the outermost frame of a chain stands for.
type rootKind uint8

const (
	uncalled rootKind = iota // a function that nothing calls
	anyCall                  // every call of its function
	blind                    // likewise, but it answers nothing: see shared.go
)

type rootKey struct {
	fn   *ir.Func
	kind rootKind
}

func (t *Tracer) root(fn *ir.Func, kind rootKind) *Frame {
	key := rootKey{fn, kind}
	if t.roots[key] == nil {
		t.roots[key] = &Frame{Func: fn, root: kind}
	}
	return t.roots[key]
}

// Root returns the frame of fn as if nothing called it.
func (t *Tracer) Root(fn *ir.Func) *Frame { return t.root(fn, uncalled) }

// AnyCall returns the frame that stands for every call of fn.
func (t *Tracer) AnyCall(fn *ir.Func) *Frame { return t.root(fn, anyCall) }

// Enter returns the frame that f reaches by e.
func (f *Frame) Enter(e *ir.Edge) *Frame {
	child := f.children[e]
	if child == nil {
		if f.children == nil {
			f.children = map[*ir.Edge]*Frame{}
		}
		child = &Frame{Func: e.Func, Parent: f, Edge: e, Depth: f.Depth + 1, root: f.root}
		f.children[e] = child
	}
	return child
}

// Within reports whether f is outer or is reached from it.
func (f *Frame) Within(outer *Frame) bool {
	for f.Depth > outer.Depth {
		f = f.Parent
	}
	return f == outer
}

// Receive returns the instruction at which a channel hands f its value, or none.
func (f *Frame) Receive() ir.Instr {
	if f.Edge == nil || f.Edge.Kind != ir.Handoff {
		return ir.Instr{}
	}
	return f.Edge.Via
}

// Detached reports whether f lies on no path: it is the context of a constructor
// or initializer that was found through the field or variable that it sets.
func (f *Frame) Detached() bool { return f.root != uncalled }

// The parameters of a question that are not in the function's signature.
const (
	Captured = -1 // the closure itself
	Received = -2 // what a handoff delivers
)

// A question asks a frame's caller for a part of a parameter.
type question struct {
	param int
	want
}

// An answer is what a frame's caller passes for a question.
type answer struct {
	question
	cell    fixpoint.Cell[[]Origin]
	origins []Origin  // as last computed
	print   uint64    // equal for answers that no asker can tell apart
	parts   []uint64  // the print of each origin
	needs   []*answer // those of the parent frame that it rests on
	used    int       // the Tracer's clock when it was last needed
	echo    bool      // it was only asked in comparing a recursive call with its caller
	// abandoned says that the question which needed it was given up, so nothing rests on it.
	abandoned bool

	frame          *Frame
	earlier, later *answer // of the frame, in the order of use
}

func (t *Tracer) answer(f *Frame, q question) []Origin {
	origins, _ := t.ask(f, q)
	return origins
}

func (t *Tracer) ask(f *Frame, q question) ([]Origin, *answer) {
	a := f.answers[q]
	if a == nil {
		if f.answers == nil {
			f.answers = map[question]*answer{}
		}
		a = &answer{question: q, frame: f, used: -1, echo: true}
		f.answers[q], f.asked = a, append(f.asked, a)
	}
	t.use(a)
	domain := fixpoint.Domain[[]Origin]{
		Same:  func(a, b []Origin) bool { return len(a) == len(b) },
		Widen: func(known []Origin) []Origin { return append(slices.Clip(known), t.unseen(f, q, Unknown)) },
	}
	return a.cell.Get(t.Solver, domain, func() []Origin {
		var found []Origin
		a.abandoned = false
		ended := false
		defer func() { a.abandoned = !ended }()
		if !t.try(effort{f.Func, f.Edge, query{value: returned, result: q.param, want: q.want}}, func() {
			if f.Parent == nil {
				found = t.unbound(f, q)
			} else {
				a.needs = t.needs(f.Parent, func() { found = t.passedBy(f.Parent, f.Edge, q) })
			}
		}) {
			found = []Origin{t.unseen(f, q, Unknown)}
		}
		ended = true
		i := slices.IndexFunc(a.needs, func(above *answer) bool { return sameList(above.origins, found) })
		if i >= 0 && !slices.ContainsFunc(found, Origin.isWired) {
			a.print, a.parts = a.needs[i].print, a.needs[i].parts
		} else {
			a.print, a.parts = t.fingerprint(f, found)
		}
		a.origins = found
		return found
	}), a
}

func sameList(a, b []Origin) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

// unseen returns the origin of a parameter whose value is not followed.
func (t *Tracer) unseen(f *Frame, q question, kind Kind) Origin {
	return Origin{Kind: kind, Location: Location{Instr: f.Func.Instr(digest.Ref(max(q.param, 0))), Frame: f},
		Part: q.path, Mode: q.mode}
}

// unbound answers a question for a frame that has no parent.
func (t *Tracer) unbound(f *Frame, q question) []Origin {
	var found originSet
	switch f.root {
	case anyCall:
		found.addAll(t.reach(f, shared{kind: passed, fn: f.Func, param: q.param, want: q.want}), nil)
	case uncalled:
		// A receiver holds what a constructor gave it. Another parameter is its
		// caller's business, and more likely read from storage.
		kind := lostValue
		if q.mode&(Deep|Presence) == 0 || f.Func.Method && q.param == 0 {
			kind = lostObject
		}
		found.addAll(t.reach(f, shared{kind: kind, want: q.want}), nil)
	}
	if len(found.list) == 0 && (q.param != Captured || f.root == blind) {
		found.add(t.unseen(f, q, Outside))
	}
	return found.list
}

// argument returns the value that e passes for a question's parameter, or none,
// and the part of that value which is asked for.
func argument(e *ir.Edge, q question) (ir.Instr, *ir.Path) {
	switch q.param {
	case Captured:
		return e.Captures(), e.Func.Program.Join(e.Part, q.path)
	case Received:
		return e.Site.Arg(1), q.path
	}
	return e.Passes(q.param), q.path
}

func entered(e *ir.Edge, q question) Step {
	return Step{Kind: Entered, Instr: e.Site, Edge: e, Param: q.param, Part: q.path}
}

func (t *Tracer) passedBy(caller *Frame, e *ir.Edge, q question) []Origin {
	if instead, ok := t.tangled(caller, e, q); ok {
		return t.reach(caller, instead)
	}
	if arg, path := argument(e, t.unwound(caller, e, q)); arg.Valid() {
		origins := t.trace(caller, query{value: arg.Ref, at: e.Site.Ref, want: q.of(path)})
		if q.mode&bare != 0 {
			return origins
		}
		origins = slices.Clone(origins)
		step := &Trail{step: entered(e, q)}
		for i := range origins {
			origins[i].Trail = origins[i].Trail.then(step)
		}
		return origins
	}
	var found originSet
	if e.Kind == ir.Handoff && t.handedOver(caller, e, q, &found) {
		return found.list
	}
	given, elsewhere := supplied(e, q)
	found.addAll(t.reach(caller, elsewhere), nil)
	if given.Instr.Valid() {
		found.add(given.in(caller))
	}
	return found.list
}

// supplied deals with a parameter that e's site does not pass itself. It returns
// what a library gives, if one does, and where else the value may come from.
func supplied(e *ir.Edge, q question) (given Origin, elsewhere shared) {
	if e.Kind == ir.Handoff || e.Kind == ir.Capture {
		return Origin{}, shared{kind: passed, fn: e.Func, param: q.param, want: q.want}
	}
	given = Origin{Location: Location{Instr: e.Site}, Part: q.path, Mode: q.mode}
	if role, _ := ir.Role[catalog.Callback](e.Runner); role.Attempt != 0 && role.Attempt.Index() == q.param {
		given.Kind, given.Ingredient = Ingredient, payment.Attempt
	}
	if role, _ := ir.Role[catalog.Enqueue](e.Runner); role.Func != 0 && q.mode&Deep != 0 && q.param > 0 {
		return given, shared{kind: enqueued, start: e, param: q.param, want: q.want}
	}
	return given, shared{kind: lostValue, want: q.want}
}

// Asked returns how many questions f's caller has been asked.
func (f *Frame) Asked() int { return len(f.asked) }

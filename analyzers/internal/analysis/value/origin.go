package value

import (
	"iter"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Origin is somewhere that a value, or a part of it, may come from.
type Origin struct {
	Kind       Kind
	Ingredient payment.IngredientKind // if Kind is Ingredient
	Location
	Column *Column  // if it is read from one that the code names
	Part   *ir.Path // the part of Instr's value that was asked for
	Mode   Mode     // how the search got here
	Trail  *Trail
}

// A Kind says what sort of thing an Origin is.
type Kind uint8

// The kinds of origin.
const (
	Outside    Kind = iota // an input: what a library gives, or a parameter with no visible caller
	Stored                 // what is read from storage
	Unknown                // whatever lies behind a bound of the search, or in code that could not be read
	Empty                  // nil or a zero value
	Literal                // any other constant
	Made                   // an object, or the result of an operator or a library function
	Function               // the function that Instr makes a value
	Concrete               // the type that Instr puts in an interface
	Ingredient             // something that the catalog or the language makes unstable
	Date                   // the clock, cut to a day or more
	Counter                // a step of a variable that counts
	Item                   // one element of a list or map, picked by a variable
)

// Opaque reports whether the code does not show what o's value is.
func (o Origin) Opaque() bool { return o.Kind <= Unknown }

// IsEmpty reports whether o is nil or a zero value.
func (o Origin) IsEmpty() bool { return o.Kind == Empty }

// IsSet reports whether o gives the value something.
func (o Origin) IsSet() bool { return o.Kind != Empty && o.Mode&Behind == 0 }

// Took reports whether o's trail has a step of the given kind.
func (o Origin) Took(kind StepKind) bool { return o.Trail != nil && o.Trail.kinds()&(1<<kind) != 0 }

func (o Origin) spoilsConstant() bool {
	return o.Mode&Constant != 0 && o.Kind != Literal && o.Kind != Empty && o.Kind != Made
}

func (o Origin) isWired() bool { return o.Kind == Function || o.Kind == Concrete }

func (o Origin) mayVary() bool { return o.Kind == Ingredient || o.Kind == Counter }

// in returns o, which is relative to a function, placed in a frame of it.
func (o Origin) in(f *Frame) Origin {
	o.Frame = f
	return o
}

// A Location is an instruction in a calling context: in Frame itself, or in the
// function that the calls Below lead to from there.
type Location struct {
	Instr ir.Instr
	Frame *Frame
	Below *Descent
}

// A Descent is a chain of calls that have returned.
type Descent struct {
	Edge *ir.Edge
	Next *Descent
}

// Anchor returns the instruction of Frame's own function under which l runs.
func (l Location) Anchor() ir.Instr {
	if l.Below != nil {
		return l.Below.Edge.Site
	}
	return l.Instr
}

// Above returns l as the caller that came by e sees it.
func (l Location) Above(e *ir.Edge) Location {
	return Location{Instr: l.Instr, Below: &Descent{e, l.Below}}
}

// Context returns the frame of Instr's own function.
func (l Location) Context() *Frame {
	frame := l.Frame
	for d := l.Below; d != nil; d = d.Next {
		frame = frame.Enter(d.Edge)
	}
	return frame
}

// Calls yields Instr and then the calls that lead to it, each with its frame.
func (l Location) Calls() iter.Seq2[*Frame, ir.Instr] {
	return func(yield func(*Frame, ir.Instr) bool) {
		f, at := l.Context(), l.Instr
		for yield(f, at) && f.Parent != nil {
			f, at = f.Parent, f.Edge.Site
		}
	}
}

// Same reports whether two locations are the same instruction, reached the same way.
func (l Location) Same(other Location) bool {
	return l.Instr == other.Instr && l.Context() == other.Context()
}

// An identity tells origins apart within one answer. It keeps only the first
// call of a Descent, so that a diamond of calls yields one origin and not 2ⁿ.
type identity struct {
	instr, anchor   *digest.Instr
	part            *ir.Path
	column          *Column
	mode            Mode
	kind            Kind
	detached, param bool
}

func (o *Origin) identity() identity {
	detached := o.Frame != nil && o.Frame.Detached()
	if o.Kind == Outside && (o.Mode&bare != 0 || detached && (o.Mode&(ByName|Deep) == ByName || o.Instr.Op == digest.Param)) {
		// The asker cannot tell one input from another.
		return identity{kind: Outside, detached: detached, param: o.Instr.Op == digest.Param, mode: o.Mode}
	}
	if o.Kind != Unknown && o.Part != nil && o.Part.Kind == ir.ByContext {
		// Whoever made the context, no visible code put the value in it.
		return identity{kind: o.Kind, part: o.Part, mode: o.Mode}
	}
	if o.Mode&Derived != 0 {
		// Which constant it is changes nothing, and all callers together have thousands
		// of inputs, of which one says as much.
		if o.Kind == Literal || detached && o.Kind != Made && !o.mayVary() {
			return identity{kind: o.Kind, detached: detached}
		}
	}
	if o.Instr.Op == digest.Make && o.Instr.Class == digest.Chan && o.Below.maker().Valid() { // see handoff.go
		return identity{instr: o.Instr.Instr, anchor: o.Below.maker().Instr, part: o.Part, mode: o.Mode, kind: o.Kind}
	}
	return identity{o.Instr.Instr, o.Anchor().Instr, o.Part, o.Column, o.Mode, o.Kind, detached &&
		o.Kind == Literal, false}
}

// A Step is one move of a value on its way from its origin.
type Step struct {
	Kind  StepKind
	Instr ir.Instr
	Edge  *ir.Edge // of Entered and Returned
	Param int      // of Entered: the parameter, or Captured or Received
	Part  *ir.Path // of Entered: the part of the parameter
	Cause *Trail   // of Omitted: how the empty value came
}

// A StepKind says what a Step does with the value.
type StepKind uint8

// The kinds of step.
const (
	Entered   StepKind = iota // passed to a function
	Returned                  // handed back by one
	Kept                      // stored in a field or variable, for a later call to find
	Set                       // written into Stripe's params
	Omitted                   // not written there, because what would have been is empty
	Erased                    // overwritten along with the struct around it
	Persisted                 // written to storage by a statement that also returns it
	Enqueued                  // stored with a job of which every replica enqueues a copy
)

// A Trail is a sequence of steps that can be joined to another without a copy.
type Trail struct {
	first, second *Trail
	step          Step
	has           uint16 // of a joined trail: a bit for each kind of step in it
}

func (t *Trail) then(next *Trail) *Trail {
	if t == nil {
		return next
	}
	if next == nil {
		return t
	}
	return &Trail{first: t, second: next, has: t.kinds() | next.kinds()}
}

func (t *Trail) kinds() uint16 {
	if t.first == nil {
		return 1 << t.step.Kind
	}
	return t.has
}

// after returns t with an earlier step in front.
func (t *Trail) after(step Step) *Trail { return (&Trail{step: step}).then(t) }

// maxTrail shortens the trail through a diamond of helpers, which doubles at
// each level. Trails only explain, and no verdict rests on their length.
const maxTrail = 10_000

// Steps returns the steps from the origin on.
func (t *Trail) Steps() []Step {
	var steps []Step
	var visit func(*Trail)
	visit = func(t *Trail) {
		switch {
		case t == nil || len(steps) == maxTrail:
		case t.first == nil:
			steps = append(steps, t.step)
		default:
			visit(t.first)
			visit(t.second)
		}
	}
	visit(t)
	return steps
}

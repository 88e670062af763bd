package flow

import (
	"iter"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Origin is somewhere that a value, or a part of it, may come from.
type Origin struct {
	Kind       Kind
	Ingredient payment.IngredientKind // if Kind is Ingredient
	Location
	Part  *program.Path // the part of Instr's value that was asked for
	Mode  Mode          // how the search got here
	Trail *Trail
}

// A Kind says what sort of thing an Origin is.
type Kind uint8

// The kinds of origin.
const (
	Unknown    Kind = iota // storage, a library, a parameter with no visible caller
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

// A Location is an instruction in a calling context: in Frame itself, or in the
// function that the calls Below lead to from there.
type Location struct {
	Instr program.Instr
	Frame *Frame
	Below *Descent
}

// A Descent is a chain of calls that have returned.
type Descent struct {
	Edge *program.Edge
	Next *Descent
}

// Anchor returns the instruction of Frame's own function under which l runs.
func (l Location) Anchor() program.Instr {
	if l.Below != nil {
		return l.Below.Edge.Site
	}
	return l.Instr
}

// Above returns l as the caller that came by e sees it.
func (l Location) Above(e *program.Edge) Location {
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
func (l Location) Calls() iter.Seq2[*Frame, program.Instr] {
	return func(yield func(*Frame, program.Instr) bool) {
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
	instr, anchor *digest.Instr
	part          *program.Path
	mode          Mode
	kind          Kind
	afar          bool
}

func (o *Origin) identity() identity {
	if o.Kind == Literal && o.Mode&Derived != 0 {
		return identity{kind: Literal} // which constant it is changes nothing, and would tell every route apart
	}
	afar := o.Kind == Literal && o.Frame != nil && o.Frame.detached // it may not be all that the value can be
	return identity{o.Instr.Instr, o.Anchor().Instr, o.Part, o.Mode, o.Kind, afar}
}

// A Step is one move of a value on its way from its origin.
type Step struct {
	Kind  StepKind
	Instr program.Instr
	Edge  *program.Edge // of Entered and Returned
	Param int           // of Entered: the parameter, or Captured or Received
	Part  *program.Path // of Entered: the part of the parameter
	Cause *Trail        // of Omitted: how the empty value came
}

// A StepKind says what a Step does with the value.
type StepKind uint8

// The kinds of step.
const (
	Entered  StepKind = iota // passed to a function
	Returned                 // handed back by one
	Kept                     // stored in a field or variable, for a later call to find
	Set                      // written into Stripe's params
	Omitted                  // not written there, because what would have been is empty
	Erased                   // overwritten along with the struct around it
)

// A Trail is a sequence of steps that can be joined to another without a copy.
type Trail struct {
	first, second *Trail
	step          Step
}

func (t *Trail) then(next *Trail) *Trail {
	if t == nil {
		return next
	}
	if next == nil {
		return t
	}
	return &Trail{first: t, second: next}
}

// after returns t with an earlier step in front.
func (t *Trail) after(step Step) *Trail { return (&Trail{step: step}).then(t) }

// maxTrail shortens the trail through a diamond of helpers, which doubles at
// each level. It lies above the longest chain of calls.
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

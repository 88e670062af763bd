package ir

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Edge is one thing that an instruction may run.
type Edge struct {
	Site   Instr
	Kind   EdgeKind
	Symbol digest.Symbol
	Func   *Func // nil for a library's function, or an Unseen one
	Unseen bool  // an interface method or function value with no visible target

	Via     Instr         // the function value or receiver that picks the target; of a Handoff, the Receive
	On      digest.Symbol // the type that Via has, if a method is picked
	Runner  *Edge         // the library call that runs a Callback
	Part    *Path         // the part of Via that holds the target, if that is not all of it
	Router  Instr         // the router that Via must be, if the target is one of its routes
	MadeBy  *Edge         // the call of Router's function that it must come from, or nil for any
	Guessed bool          // no value is seen to flow to Via, and the target only fits its type
	// Inverted says that an Unseen method's first result is named for a duplicate,
	// so that true is the loser's answer.
	Inverted bool

	roles *[]catalog.Role
}

// An EdgeKind says how control gets from an Edge's Site to its target.
type EdgeKind uint8

// The kinds of edge.
const (
	Direct   EdgeKind = iota // the site calls it
	Callback                 // the site calls a library, which calls it
	Handoff                  // the site sends what it receives
	Capture                  // the site makes it a closure, and who calls that is not known
)

// Edges returns everything that in may run.
func (in Instr) Edges() []*Edge {
	if in.Func.edges == nil {
		return nil
	}
	return in.Func.edges[in.Ref]
}

// Inputs returns a call's receiver, if it has one, and then its arguments.
func (in Instr) Inputs() []Instr { return (&Edge{Site: in}).Inputs() }

// Arguments returns a call's arguments, as Edge.Arguments does.
func (in Instr) Arguments() []Instr { return (&Edge{Site: in}).Arguments() }

// Library returns the call that in makes of a function with no visible body, if
// that is all that it can call, and otherwise nil.
func (in Instr) Library() *Edge {
	var only *Edge
	for _, e := range in.Edges() {
		if e.Kind == Direct && e.Part == nil && !e.Router.Valid() {
			if e.Func != nil {
				return nil
			}
			if only == nil {
				only = e
			}
		}
	}
	return only
}

// Receiver returns the receiver of the call, if it is of a method.
func (e *Edge) Receiver() Instr {
	if e.Site.Op == digest.Invoke || e.Site.Has(digest.OnReceiver) {
		return e.Site.Arg(0)
	}
	return Instr{}
}

// Arguments returns the call's arguments without its receiver, and with the
// values of a variadic parameter one by one.
func (e *Edge) Arguments() []Instr {
	args := e.Site.Operands()
	if e.Site.Op == digest.Apply || e.Receiver().Valid() {
		args = args[1:]
	}
	if last := len(args) - 1; last >= 0 && args[last].Op == digest.List {
		args = append(args[:last], args[last].Operands()...)
	}
	return args
}

// Inputs returns the receiver, if there is one, and then the Arguments.
func (e *Edge) Inputs() []Instr {
	if receiver := e.Receiver(); receiver.Valid() {
		return append([]Instr{receiver}, e.Arguments()...)
	}
	return e.Arguments()
}

// Operand returns the value that o picks, or none. e may be nil if o picks none.
func (e *Edge) Operand(o catalog.Operand) Instr {
	if o == 0 {
		return Instr{}
	}
	if o == catalog.Receiver {
		return e.Receiver()
	}
	if args := e.From(o); len(args) > 0 {
		return args[0]
	}
	return Instr{}
}

// From returns the argument that o picks and those after it.
func (e *Edge) From(o catalog.Operand) []Instr {
	args := e.Arguments()
	i := o.Index()
	if o == catalog.Last {
		i = len(args) - 1
	}
	if i < 0 || i >= len(args) {
		return nil
	}
	return args[i:]
}

// Passes returns the value that e passes for parameter i of its Func, or none
// if a library passes something of its own.
func (e *Edge) Passes(i int) Instr {
	switch e.Kind {
	case Direct:
		if e.Via.Valid() && e.On == "" && e.Part == nil { // the first operand is the function itself
			i++
		}
		if i < len(e.Site.Args) {
			return e.Site.Arg(i)
		}
	case Callback:
		if i == 0 && e.On != "" {
			return e.Via
		}
		// Forwarded arguments fill the last parameters, after any context.
		role, _ := Role[catalog.Callback](e.Runner)
		forwarded := e.Runner.From(role.Args)
		if task, _ := Role[catalog.Copy](e.Via.Library()); task.Args != 0 {
			forwarded = e.Via.Library().From(task.Args)
		}
		if i -= e.Func.Params() - len(forwarded); i >= 0 {
			return forwarded[i]
		}
	}
	return Instr{}
}

// Captures returns the closure whose variables e's Func sees, or none.
func (e *Edge) Captures() Instr {
	if e.Kind == Handoff {
		return Instr{}
	}
	return e.Via
}

// IsDirect reports whether e is a plain call. It is true of nil, the edge into a root.
func (e *Edge) IsDirect() bool { return e == nil || e.Kind == Direct }

// Adapted reports whether e calls a plain function through a library's
// interface, by way of an adapter such as http.HandlerFunc.
func (e *Edge) Adapted() bool {
	return e.Kind == Direct && e.Site.Op == digest.Invoke && e.Via.Valid() && e.On == "" && e.Part == nil &&
		!e.Router.Valid()
}

package flow

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// A Frame is a function in a calling context.
type Frame struct {
	Func   *program.Func
	Parent *Frame
	Edge   *program.Edge // from Parent
	Depth  int

	// A frame with no Parent either starts a path, and has no caller, or is
	// detached, and stands for every call of its function.
	detached bool

	children map[*program.Edge]*Frame
	asked    []*answer // in the order of asking
	answers  map[question]*answer
}

// Root returns a frame for fn as if nothing called it.
func Root(fn *program.Func) *Frame { return &Frame{Func: fn} }

// Enter returns the frame that f reaches by e.
func (f *Frame) Enter(e *program.Edge) *Frame {
	child := f.children[e]
	if child == nil {
		if f.children == nil {
			f.children = map[*program.Edge]*Frame{}
		}
		child = &Frame{Func: e.Func, Parent: f, Edge: e, Depth: f.Depth + 1, detached: f.detached}
		f.children[e] = child
	}
	return child
}

// Repeats reports whether e has been taken as often as is useful on the way to f.
func (f *Frame) Repeats(e *program.Edge) bool {
	taken := 0
	for ; f != nil && taken < maxNesting; f = f.Parent {
		if f.Edge == e {
			taken++
		}
	}
	return taken == maxNesting
}

// Receive returns the instruction at which a channel hands f its value, or none.
func (f *Frame) Receive() program.Instr {
	if f.Edge == nil || f.Edge.Kind != program.Handoff {
		return program.Instr{}
	}
	return f.Edge.Via
}

// Detached reports whether f lies on no path: it is the context of a constructor
// or initializer that was found through the field or variable that it sets.
func (f *Frame) Detached() bool { return f.detached }

// The parameters of a question that are not in the function's signature.
const (
	Captured = -1 // the closure itself
	Received = -2 // what a handoff delivers
)

// A question asks a frame's context for a part of a parameter.
type question struct {
	param int
	want
}

// An answer is what a frame's context passes for a question.
type answer struct {
	question
	origins []Origin
	needs   []*answer // those of the parent's own context that it rests on
	used    int       // the Tracer's clock when it was last needed
}

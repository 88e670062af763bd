package ir

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Leads is the part of the call graph that leads to some calls.
//
// Plumbing that runs a function which it is handed, as WithTx(fn) and Map(list, fn) do,
// has an edge to every such function. It does not make all its callers lead there, but
// only those that may hand it one that does.
type Leads struct {
	funcs map[*Func]lead
	edges map[*Edge]bool
}

// A lead says how a function or a value leads to one of the calls.
type lead uint8

const (
	never  lead = iota
	relays      // only by a function value that it is handed or has captured
	serves      // only by passing a request on to the next handler
	always
)

// LeadingTo returns what leads to the calls. It errs towards too much.
func LeadingTo(calls []*Edge) *Leads {
	l := &Leads{funcs: map[*Func]lead{}, edges: map[*Edge]bool{}}
	for todo := slices.Clone(calls); len(todo) > 0; {
		e := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		how, fn := l.ofEdge(e), e.Site.Func
		if how == never {
			continue
		}
		if how == serves && fn.Route != nil {
			how = always
		}
		if l.edges[e] = true; how <= l.funcs[fn] {
			continue
		}
		l.funcs[fn] = how
		todo = append(todo, fn.Callers...)
		for _, maker := range fn.Program.Makers(fn) {
			todo = append(todo, maker.Func.handovers()...)
		}
	}
	return l
}

// Edge reports whether e is, or may lead to, one of the calls.
func (l *Leads) Edge(e *Edge) bool { return l.edges[e] }

// Site reports whether one of in's edges does.
func (l *Leads) Site(in Instr) bool { return slices.ContainsFunc(in.Edges(), l.Edge) }

// Func reports whether fn may lead to one of the calls, whatever it is handed.
func (l *Leads) Func(fn *Func) bool { return l.funcs[fn] >= serves }

// Itself is Func, but leaves out middleware that only passes a request on.
func (l *Leads) Itself(fn *Func) bool { return l.funcs[fn] == always }

// Ever reports whether fn may lead to one of the calls, if only by what it is handed.
func (l *Leads) Ever(fn *Func) bool { return l.funcs[fn] != never }

// Drop takes out a function that is known by other means not to lead there.
func (l *Leads) Drop(fn *Func) {
	delete(l.funcs, fn)
	for _, e := range fn.Callers {
		delete(l.edges, e)
	}
}

func (l *Leads) ofEdge(e *Edge) lead {
	if e.Func == nil {
		return always // only the calls themselves are asked about
	}
	target := l.funcs[e.Func]
	if target == never {
		return never
	}
	if e.Kind == Handoff {
		return always
	}
	calledValue := e.Via.Valid() && e.On == ""
	// A method of a function type relays its receiver, which an interface hides.
	adapter := e.On != "" && e.Func.Params() > 0 && holdsFunctions(e.Func.Instr(0))
	switch {
	case target == relays && adapter && e.Site.Symbol() != catalog.HandlerType.Member(catalog.HandlerMethod):
		return always
	case target == relays && !adapter:
	case e.Part != nil, e.Site.Symbol() == catalog.HandlerType.Member(catalog.HandlerMethod):
		return serves
	case calledValue && isHanded(e.Via):
		return relays
	default:
		return target
	}
	how := never
	if calledValue {
		how = l.ofValue(e.Via, nil)
	}
	for _, input := range e.Site.Operands() {
		if holdsFunctions(input) {
			how = max(how, l.ofValue(input, nil))
		}
	}
	return how
}

func holdsFunctions(v Instr) bool {
	return v.Class == digest.Function || v.Class == digest.Slice && v.Has(digest.Wired)
}

// isHanded reports whether v is nothing but what its function is handed or has captured.
func isHanded(v Instr) bool {
	root, path := v.Source()
	if !holdsFunctions(root) || path.Any(func(s Selector) bool { return !s.IsElement() }) {
		return false
	}
	if stored := assignments(root); len(stored) == 1 && stored[0].Op == digest.Param {
		return true // a parameter that a closure captures
	}
	return root.Op == digest.Param || root.Op == digest.Free
}

// assignments returns the values that a local variable's own function gives it.
func assignments(variable Instr) []Instr {
	if variable.Op != digest.Alloc {
		return nil
	}
	var values []Instr
	for _, user := range variable.Users() {
		if user.Op == digest.Store && user.Arg(0) == variable {
			values = append(values, user.Arg(1))
		}
	}
	return values
}

// ofValue says how a function value, or a list of them, leads to one of the calls.
// open holds the values that it is being worked out for.
func (l *Leads) ofValue(v Instr, open []Instr) lead {
	var parts []Instr
	switch {
	case v.Op == digest.Const, slices.Contains(open, v):
		return never
	case isHanded(v):
		return relays
	case v.Op == digest.Closure:
		fn := v.Func.Program.Func(v.Symbol())
		if l.funcs[fn] != relays {
			return l.funcs[fn]
		}
		parts = slices.DeleteFunc(v.Operands(), func(captured Instr) bool { return !holdsFunctions(captured) })
	case v.Op == digest.List, v.Op == digest.Same:
		parts = v.Operands()
	case v.Op == digest.Load && v.Arg(0).Op == digest.Alloc:
		parts = v.Operands()
	case len(assignments(v)) == 1:
		parts = assignments(v)
	default:
		return always
	}
	how := never
	for _, part := range parts {
		how = max(how, l.ofValue(part, append(open, v)))
	}
	return how
}

// handovers returns the edges of f to visible code that may be handed a function value.
func (f *Func) handovers() []*Edge {
	if f.handing == nil {
		f.handing = []*Edge{}
		for in := range f.All() {
			for _, e := range in.Edges() {
				if e.Func != nil && slices.ContainsFunc(in.Operands(), holdsFunctions) {
					f.handing = append(f.handing, e)
				}
			}
		}
	}
	return f.handing
}

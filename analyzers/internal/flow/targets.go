package flow

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Targets returns the edges of site that the wiring in f's context leaves open.
// Where the wiring cannot be seen, they all stay.
func (t *Tracer) Targets(f *Frame, site program.Instr) []*program.Edge {
	edges := site.Edges()
	if len(edges) == 1 && edges[0].Kind == program.Direct && site.Op != digest.Apply && !edges[0].Adapted() && !callsEach(site) {
		return edges
	}
	type choice struct {
		via    program.Instr
		method bool
	}
	wired := map[choice]map[digest.Symbol]bool{}
	return slices.DeleteFunc(slices.Clone(edges), func(e *program.Edge) bool {
		if !e.Via.Valid() || e.Kind == program.Handoff {
			return false
		}
		c, target := choice{e.Via, e.On != ""}, e.Symbol
		if c.method {
			target = e.On
		}
		held, ok := wired[c]
		if !ok {
			held = t.held(f, c.via, site, c.method)
			wired[c] = held
		}
		if held == nil || t.Unexplained[e.Func] && !held[target] {
			// Every HTTP handler of a program flows through the same few routers.
			return e.Adapted() || t.stacksDecorators(f, e) || t.mistyped(f, e)
		}
		return !held[target]
	})
}

// FitsCase rules out a site in the case of a type switch for a type that the value
// cannot have in f's context.
func (t *Tracer) FitsCase(f *Frame, site program.Instr) bool {
	for branch := range f.Func.Controls(site.Block()) {
		if branch.Test.Op != digest.Result || !branch.Holds {
			continue
		}
		if asserted := branch.Test.Arg(0); asserted.Op == digest.Same && (asserted.Class == digest.Struct || asserted.Class == digest.Pointer) {
			if held := t.held(f, asserted.Arg(0), asserted, true); len(held) > 0 && !held[asserted.Type()] {
				return false
			}
		}
	}
	return true
}

// mistyped reports whether generic code would hand e's target another of the user's
// types than it takes. The call graph has one node for all instances of a field.
func (t *Tracer) mistyped(f *Frame, e *program.Edge) bool {
	concrete := func(v program.Instr) bool { return v.Class != digest.Dynamic && t.Program.Owns(v.Type()) }
	for i := 0; e.Func != nil && i < e.Func.Params(); i++ {
		arg, param := e.Passes(i), e.Func.Instr(digest.Ref(i))
		if !arg.Valid() || arg == e.Via || arg.Class != digest.Dynamic || arg.Type() != "" || !concrete(param) {
			continue
		}
		origins := t.Trace(f, arg, nil, e.Site, 0)
		if len(origins) > 0 && !slices.ContainsFunc(origins, func(o Origin) bool {
			return o.Part != nil || !concrete(o.Instr) || o.Instr.Type() == param.Type()
		}) {
			return true
		}
	}
	return false
}

// stacksDecorators reports whether e would make a third decorator in a row. Where
// the wiring does not show their order, every order is possible, and two deep is
// enough to see each with each.
func (t *Tracer) stacksDecorators(f *Frame, e *program.Edge) bool {
	if !t.decorates(e.Func) {
		return false
	}
	layers := 0
	for ; f != nil && layers < maxNesting; f = f.Parent {
		if t.decorates(f.Func) && slices.ContainsFunc(e.Site.Edges(), func(peer *program.Edge) bool { return peer.Func == f.Func }) {
			layers++
		}
	}
	return layers == maxNesting
}

// decorates reports whether fn, or a closure of it, makes a dynamic call that
// the call graph lets reach fn itself.
func (t *Tracer) decorates(fn *program.Func) bool {
	if fn == nil {
		return false
	}
	found, ok := t.decorators[fn]
	if !ok {
		found = slices.ContainsFunc(fn.Callers, func(e *program.Edge) bool {
			return e.Via.Valid() && (e.Site.Func == fn || strings.HasPrefix(string(e.Site.Func.Symbol), string(fn.Symbol)+"$"))
		})
		t.decorators[fn] = found
	}
	return found
}

// held returns the functions or concrete types that v is, or nil if that is not
// fully known.
func (t *Tracer) held(f *Frame, v, at program.Instr, concrete bool) map[digest.Symbol]bool {
	var mode Mode
	if concrete {
		mode = Types
	}
	origins := t.Trace(f, v, nil, at, mode)
	if len(origins) == 0 || slices.ContainsFunc(origins, func(o Origin) bool { return o.Kind == Unknown || o.Kind == Made }) {
		return nil
	}
	held := map[digest.Symbol]bool{}
	for _, o := range unfold(f, origins) {
		if o.Kind == Function || o.Kind == Concrete {
			held[o.Instr.Symbol()] = true
		}
	}
	if len(held) == 0 && slices.ContainsFunc(origins, func(o Origin) bool { return o.Instr.Op != digest.Const && !o.Part.Any(program.Selector.IsElement) }) {
		return nil // a variable that looks unset may be set through an alias
	}
	return held
}

// unfold picks the next layer of a chain that a loop has folded from a list of
// middleware: each wrapper runs once, and the handler last. Their order among
// themselves is not worked out.
func unfold(f *Frame, origins []Origin) []Origin {
	running := func(o Origin) bool {
		for at := f; at != nil; at = at.Parent {
			if at.Func.Symbol == o.Instr.Symbol() || at.Func.Symbol.Owner() == o.Instr.Symbol() {
				return true
			}
		}
		return false
	}
	wraps := func(o Origin) bool {
		inner := func(other Origin) bool { return other.Instr == o.Instr && other.Mode&folded == 0 }
		return o.Mode&folded != 0 && (o.Kind == Function || o.Kind == Concrete && o.Instr.Arg(0).Class != digest.Function) &&
			!slices.ContainsFunc(origins, inner)
	}
	if i := slices.IndexFunc(origins, func(o Origin) bool { return wraps(o) && !running(o) }); i >= 0 {
		return origins[i : i+1]
	}
	return slices.DeleteFunc(slices.Clone(origins), wraps)
}

// callsEach reports whether site, in a loop, calls an element of a list, as the
// code that applies functional options or middleware does.
func callsEach(site program.Instr) bool {
	if site.Op != digest.Apply && site.Op != digest.Invoke || site.Arg(0).Op != digest.Load {
		return false
	}
	element := site.Arg(0).Arg(0)
	return element.Op == digest.Element && element.Arg(0).Class == digest.Slice && element.Arg(1).Op != digest.Const && len(site.Loops()) > 0
}

package value

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Targets are the edges of a call that its context leaves open.
type Targets struct {
	Edges []*ir.Edge
	// Evidence is Assumed if the wiring is not visible and several edges stay for
	// that reason, and Unknown if a bound hid it.
	Evidence payment.Evidence
}

// Targets narrows the edges of site that satisfy want by the wiring in f's
// context. An edge is dropped only if all that the call goes through was seen.
func (t *Tracer) Targets(f *Frame, site ir.Instr, want func(*ir.Edge) bool) Targets {
	edges := site.Edges()
	t.Solver.Spend(1 + len(edges)/8)
	type choice struct {
		via  ir.Instr
		part *ir.Path
		mode Mode
	}
	var found Targets
	var last choice
	var held wiring
	for _, e := range edges {
		if want != nil && !want(e) {
			continue
		}
		onlyMethod := len(edges) == 1 && e.Kind == ir.Direct && e.On != "" && !callsEach(site)
		if !e.Via.Valid() || e.Kind == ir.Handoff || onlyMethod || e.Via.Op == digest.Closure {
			found.Edges = append(found.Edges, e)
			continue
		}
		c := choice{via: e.Via, part: e.Part}
		if e.On != "" {
			c.mode = Types
		}
		if c != last {
			last, held = c, wiringOf(t.Trace(f, c.via, c.part, site, c.mode))
		}
		if held.allows(e) || held.evidence != payment.Seen && t.plausible(f, e) {
			found.Edges = append(found.Edges, e)
			if len(edges) > 1 {
				found.Evidence = max(found.Evidence, held.evidence)
			}
		}
	}
	return found
}

// A wiring is what a function value or an interface value is seen to be.
type wiring struct {
	symbols  map[digest.Symbol]bool // functions and concrete types
	objects  []ir.Instr             // what libraries made, such as routers
	evidence payment.Evidence       // Seen if it can be nothing else
}

func wiringOf(origins []Origin) wiring {
	w := wiring{symbols: map[digest.Symbol]bool{}}
	// A variable that looks unset may be set through an alias.
	maybeSet := len(origins) == 0
	for _, o := range origins {
		switch {
		case o.Kind == Unknown, o.Mode&Widened != 0:
			w.evidence = payment.Unknown
		case o.Kind == Function, o.Kind == Concrete:
			w.symbols[o.Instr.Symbol()] = true
		case o.Kind == Made && (o.Instr.Op == digest.Alloc || o.Instr.Class == digest.Pointer):
			w.objects = append(w.objects, o.Instr)
		case o.Kind == Empty:
			maybeSet = maybeSet || o.Instr.Op != digest.Const && !o.Part.Any(ir.Selector.IsElement)
		default:
			w.evidence = max(w.evidence, payment.Assumed)
		}
	}
	if maybeSet && len(w.symbols)+len(w.objects) == 0 {
		w.evidence = max(w.evidence, payment.Assumed)
	}
	return w
}

func (w wiring) allows(e *ir.Edge) bool {
	if e.Router.Valid() {
		return slices.ContainsFunc(w.objects, func(made ir.Instr) bool {
			return made == e.Router || e.Router.Op == digest.Result && made == e.Router.Arg(0)
		})
	}
	return w.symbols[cmp.Or(e.On, e.Symbol)]
}

// plausible reports whether to keep an edge of a call whose wiring is not all seen.
// Every HTTP handler of a program flows through the same few middleware, so those
// are not kept: a handler that nothing is seen to call starts flows of its own.
func (t *Tracer) plausible(f *Frame, e *ir.Edge) bool {
	servesHTTP := e.Site.Symbol() == catalog.HandlerType.Member(catalog.HandlerMethod)
	return e.Router.Valid() || !servesHTTP && !e.Adapted() && e.Part == nil && !t.mistyped(f, e)
}

// mistyped reports whether generic code would hand e's target another of the user's
// types than it takes. The call graph has one node for all instances of a field.
func (t *Tracer) mistyped(f *Frame, e *ir.Edge) bool {
	concrete := func(v ir.Instr) bool { return v.Class != digest.Dynamic && t.Program.Owns(v.Type()) }
	for i := 0; e.Func != nil && i < e.Func.Params(); i++ {
		arg, param := e.Passes(i), e.Func.Instr(digest.Ref(i))
		generic := arg.Valid() && arg != e.Via && arg.Class == digest.Dynamic && arg.Type() == ""
		if !generic || !concrete(param) {
			continue
		}
		fits := func(o Origin) bool { return o.Part != nil || !concrete(o.Instr) || o.Instr.Type() == param.Type() }
		if origins := t.Trace(f, arg, nil, e.Site, 0); len(origins) > 0 && !slices.ContainsFunc(origins, fits) {
			return true
		}
	}
	return false
}

// FitsCase rules out a site in the case of a type switch for a type that the value
// cannot have in f's context.
func (t *Tracer) FitsCase(f *Frame, site ir.Instr) bool {
	for branch := range f.Func.Controls(site.Block()) {
		if branch.Test.Op != digest.Result || !branch.Holds {
			continue
		}
		asserted := branch.Test.Arg(0)
		if asserted.Op != digest.Same || asserted.Class != digest.Struct && asserted.Class != digest.Pointer {
			continue
		}
		held := wiringOf(t.Trace(f, asserted.Arg(0), nil, asserted, Types))
		if held.evidence == payment.Seen && len(held.symbols) > 0 && !held.symbols[asserted.Type()] {
			return false
		}
	}
	return true
}

// callsEach reports whether site, in a loop, calls an element of a list, as the
// code that applies functional options or middleware does.
func callsEach(site ir.Instr) bool {
	if site.Op != digest.Apply && site.Op != digest.Invoke || site.Arg(0).Op != digest.Load {
		return false
	}
	element := site.Arg(0).Arg(0)
	ofList := element.Op == digest.Element && element.Arg(0).Class == digest.Slice
	return ofList && element.Arg(1).Op != digest.Const && len(site.Loops()) > 0
}

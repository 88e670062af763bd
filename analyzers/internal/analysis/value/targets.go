package value

import (
	"cmp"
	"hash/maphash"
	"maps"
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
	candidates := t.candidates(f, site)
	t.Solver.Spend(1 + len(candidates)/8)
	var found Targets
	for _, e := range candidates {
		if want != nil && !want(e) {
			continue
		}
		if e.Kind == ir.Handoff {
			if frames, _ := t.receivers(f, e); len(frames) == 0 {
				continue
			}
		}
		onlyMethod := len(edges) == 1 && e.Kind == ir.Direct && e.On != "" && !callsEach(site)
		if !e.Via.Valid() || e.Kind == ir.Handoff || onlyMethod || e.Via.Op == digest.Closure {
			found.Edges = append(found.Edges, e)
			continue
		}
		if e.Adapted() && t.adaptedByUser(f, site) {
			continue
		}
		held := t.wiring(f, e)
		if held.allows(e) || held.evidence != payment.Seen && t.plausible(f, e) {
			found.Edges = append(found.Edges, e)
			if len(edges) > 1 {
				found.Evidence = max(found.Evidence, held.evidence)
			}
			if held.widened {
				found.Evidence = payment.Unknown
			}
		}
	}
	return found
}

// adaptedByUser reports whether a call through a library's interface goes only to the
// methods of the user's own function types. Those decide whether the function runs.
func (t *Tracer) adaptedByUser(f *Frame, site ir.Instr) bool {
	adapters := t.adapters[site.Instr]
	if adapters == nil {
		adapters = []*ir.Edge{}
		for _, e := range site.Edges() {
			if e.On != "" && e.Func != nil && e.Func.Params() > 0 && e.Func.Instr(0).Class == digest.Function {
				adapters = append(adapters, e)
			}
		}
		t.adapters[site.Instr] = adapters
	}
	if len(adapters) == 0 {
		return false
	}
	held := t.wiring(f, adapters[0])
	others := slices.DeleteFunc(slices.Collect(maps.Keys(held.symbols)), func(s digest.Symbol) bool {
		return slices.ContainsFunc(adapters, func(e *ir.Edge) bool { return e.On == s })
	})
	return held.evidence == payment.Seen && len(held.symbols) > 0 && len(others) == 0
}

// A fan holds the many edges of one call, by what picks them.
type fan struct {
	fixed  []int // the indexes of those that no wiring is looked up for
	spokes []spoke
}

// A spoke holds the edges that one value picks by its symbol.
type spoke struct {
	first    *ir.Edge
	bySymbol map[digest.Symbol][]int
}

// candidates returns the edges of site that Targets must look at. Plumbing can have
// thousands, of which a context leaves one.
func (t *Tracer) candidates(f *Frame, site ir.Instr) []*ir.Edge {
	edges := site.Edges()
	if len(edges) <= 2*shortList {
		return edges
	}
	if t.fans[site.Instr] == nil {
		t.fans[site.Instr] = newFan(edges)
	}
	picked := slices.Clone(t.fans[site.Instr].fixed)
	for _, s := range t.fans[site.Instr].spokes {
		held := t.wiring(f, s.first)
		if held.evidence != payment.Seen && s.first.Part == nil {
			return edges
		}
		for symbol := range held.symbols {
			picked = append(picked, s.bySymbol[symbol]...)
		}
	}
	slices.Sort(picked)
	found := make([]*ir.Edge, len(picked))
	for i, index := range picked {
		found[i] = edges[index]
	}
	return found
}

func newFan(edges []*ir.Edge) *fan {
	all := new(fan)
	for i, e := range edges {
		if !e.Via.Valid() || e.Kind == ir.Handoff || e.Via.Op == digest.Closure || e.Router.Valid() {
			all.fixed = append(all.fixed, i)
			continue
		}
		at := slices.IndexFunc(all.spokes, func(s spoke) bool {
			return s.first.Via == e.Via && s.first.Part == e.Part && (s.first.On == "") == (e.On == "")
		})
		if at < 0 {
			at, all.spokes = len(all.spokes), append(all.spokes, spoke{e, map[digest.Symbol][]int{}})
		}
		symbol := cmp.Or(e.On, e.Symbol)
		all.spokes[at].bySymbol[symbol] = append(all.spokes[at].bySymbol[symbol], i)
	}
	return all
}

// An object is known by the instruction that makes it and, unless that is nil, by
// the call of that instruction's function.
type object struct {
	made ir.Instr
	by   *ir.Edge
}

// A wiring is what a function value or an interface value is seen to be.
type wiring struct {
	symbols  map[digest.Symbol]bool // functions and concrete types
	objects  []object               // what libraries made, such as routers
	evidence payment.Evidence       // Seen if it can be nothing else
	widened  bool                   // it may be only some of these
	makers   []maker                // of the functions and types
	print    uint64                 // of makers
}

// A maker is an instruction that makes a wired value, and the call under which it runs.
type maker struct{ instr, anchor *digest.Instr }

// wiring returns what the value that picks e's target is in f.
func (t *Tracer) wiring(f *Frame, e *ir.Edge) *wiring { return t.wiringAt(f, e, e.Part) }

// wiringAt is wiring for a part of that value.
func (t *Tracer) wiringAt(f *Frame, e *ir.Edge, part *ir.Path) *wiring {
	q := query{value: e.Via.Ref, at: e.Site.Ref, want: want{path: part, mode: bare}}
	if e.On != "" {
		q.mode |= Types
	}
	return t.wirings.Get(t, f, q, func() *wiring {
		w := wiringOf(t.trace(f, q))
		for _, m := range w.makers {
			w.print += maphash.Comparable(t.seed, m)
		}
		return w
	})
}

func wiringOf(origins []Origin) *wiring {
	w := &wiring{symbols: map[digest.Symbol]bool{}}
	// A variable that looks unset may be set through an alias.
	maybeSet := len(origins) == 0
	for _, o := range origins {
		switch {
		case o.Kind == Unknown:
			w.evidence = payment.Unknown
		case o.Kind == Function, o.Kind == Concrete:
			w.symbols[o.Instr.Symbol()] = true
			w.makers = append(w.makers, maker{o.Instr.Instr, o.Anchor().Instr})
		case o.Kind == Made && (o.Instr.Op == digest.Alloc || o.Instr.Class == digest.Pointer):
			w.objects = append(w.objects, object{o.Instr, o.Context().Edge})
		case o.Kind == Empty:
			maybeSet = maybeSet || o.Instr.Op != digest.Const && !o.Part.Any(ir.Selector.IsElement)
		default:
			w.evidence = max(w.evidence, payment.Assumed)
		}
	}
	// What is true of the whole program is true here, if it leaves no choice.
	if len(w.symbols) > 1 && slices.ContainsFunc(origins, func(o Origin) bool { return o.Mode&Widened != 0 }) {
		w.widened = true
	}
	if maybeSet && len(w.symbols)+len(w.objects) == 0 {
		w.evidence = max(w.evidence, payment.Assumed)
	}
	return w
}

func (w *wiring) allows(e *ir.Edge) bool {
	if e.Router.Valid() {
		return slices.ContainsFunc(w.objects, func(o object) bool {
			isRouter := o.made == e.Router || e.Router.Op == digest.Result && o.made == e.Router.Arg(0)
			return isRouter && (o.by == nil || e.MadeBy == nil || o.by == e.MadeBy)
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
		types := t.types.Get(t, f, arg.Ref, func() map[digest.Symbol]bool {
			types := map[digest.Symbol]bool{}
			for _, o := range t.Trace(f, arg, nil, e.Site, 0) {
				if o.Part != nil || !concrete(o.Instr) {
					return nil
				}
				types[o.Instr.Type()] = true
			}
			return types
		})
		if len(types) > 0 && !types[param.Type()] {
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

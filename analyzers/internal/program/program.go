// Package program joins digests into one program: functions with their control
// flow, and for each call everything that it may reach.
//
// Its call graph ignores calling context, so it errs towards too many edges.
// Package flow narrows them where the wiring on a path is visible.
package program

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Program is the user's own code. Everything else is a library, of which only
// the catalog speaks. It is not safe for concurrent use.
type Program struct {
	Catalog *catalog.Catalog
	Funcs   []*Func // in a fixed order
	Whole   bool    // no other package can add to it

	packages map[string]*digest.Package
	funcs    map[digest.Symbol]*Func
	external map[digest.Symbol][]*Edge  // the calls of each function that has no body
	stores   map[digest.Symbol][]Instr  // the writes to each field and package-level variable
	makers   map[*Func][]Instr          // the Closure instructions for each function
	senders  map[Instr][]*Edge          // the handoffs to each Receive
	binaries map[string][]string        // the main packages that each package is part of
	groups   map[string]map[string]bool // see related
	paths    map[Path]*Path
}

// New links pkgs. whole says that no other package can add to them, so that an
// interface to which nothing is converted may be guessed from method sets.
func New(pkgs []*digest.Package, c *catalog.Catalog, whole bool) *Program {
	p := &Program{
		Catalog:  c,
		Whole:    whole,
		packages: map[string]*digest.Package{},
		funcs:    map[digest.Symbol]*Func{},
		external: map[digest.Symbol][]*Edge{},
		stores:   map[digest.Symbol][]Instr{},
		makers:   map[*Func][]Instr{},
		senders:  map[Instr][]*Edge{},
		binaries: map[string][]string{},
		groups:   map[string]map[string]bool{},
		paths:    map[Path]*Path{},
	}
	pkgs = slices.SortedFunc(slices.Values(pkgs), func(a, b *digest.Package) int { return cmp.Compare(a.Path, b.Path) })
	for _, pkg := range pkgs {
		p.packages[pkg.Path] = pkg
		for _, body := range pkg.Funcs {
			p.add(pkg, body)
		}
	}
	for _, pkg := range pkgs {
		if pkg.Main {
			p.include(pkg.Path, pkg)
		}
	}
	for _, fn := range p.Funcs {
		p.index(fn)
	}
	wire(p, newTypeIndex(p, pkgs))
	return p
}

func (p *Program) add(pkg *digest.Package, body *digest.Func) *Func {
	fn := &Func{Func: body, Program: p, pkg: pkg}
	p.Funcs = append(p.Funcs, fn)
	p.funcs[body.Symbol] = fn
	return fn
}

func (p *Program) index(fn *Func) {
	for in := range fn.All() {
		switch in.Op {
		case digest.Closure:
			if made := p.funcs[in.Symbol()]; made != nil {
				p.makers[made] = append(p.makers[made], in)
			}
		case digest.Store:
			for addr := in.Arg(0).Holder(); addr.Valid(); addr = addr.Arg(0).Holder() {
				p.stores[addr.Symbol()] = append(p.stores[addr.Symbol()], in)
				if addr.Op == digest.Global {
					break
				}
			}
		}
	}
}

// Owns reports whether the user's own code declares s.
func (p *Program) Owns(s digest.Symbol) bool { return p.packages[s.Package()] != nil }

// Func returns the function s, or nil if its body is not visible.
func (p *Program) Func(s digest.Symbol) *Func { return p.funcs[s] }

// Stores returns the writes to a field or package-level variable, or to a part of it.
func (p *Program) Stores(holder digest.Symbol) []Instr { return p.stores[holder] }

// Makers returns the instructions that make fn a value.
func (p *Program) Makers(fn *Func) []Instr { return p.makers[fn] }

// Senders returns the handoffs that may end at a Receive.
func (p *Program) Senders(receive Instr) []*Edge { return p.senders[receive] }

// External returns, in a fixed order, the calls of functions with no visible
// body that satisfy want. want sees only one call of each function.
func (p *Program) External(want func(*Edge) bool) []*Edge {
	var found [][]*Edge
	for _, calls := range p.external {
		if want(calls[0]) {
			found = append(found, calls)
		}
	}
	slices.SortFunc(found, func(a, b []*Edge) int { return cmp.Compare(a[0].Symbol, b[0].Symbol) })
	return slices.Concat(found...)
}

// Reaching returns the functions that make one of the calls, or lead to one that does.
func Reaching(calls []*Edge) map[*Func]bool {
	reached := map[*Func]bool{}
	for todo := slices.Clone(calls); len(todo) > 0; {
		fn := todo[len(todo)-1].Site.Func
		todo = todo[:len(todo)-1]
		if !reached[fn] {
			reached[fn] = true
			todo = append(todo, fn.Callers...)
		}
	}
	return reached
}

// Package ir joins digests into one program: functions in static single
// assignment form, with their control flow, their loops, and for each call the
// edges to what it may run. Package callgraph adds those edges.
package ir

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Program is the code whose bodies are visible. Everything else is a library,
// of which only the catalog speaks. It is not safe for concurrent use.
type Program struct {
	Catalog  *catalog.Catalog
	Packages []*digest.Package // sorted by path
	Funcs    []*Func           // in a fixed order
	Whole    bool              // no other package can add to it

	packages  map[string]*digest.Package
	funcs     map[digest.Symbol]*Func
	broken    map[digest.Symbol]bool
	records   map[digest.Symbol]*digest.Record
	roles     map[digest.Symbol][]catalog.Role
	external  map[digest.Symbol][]*Edge // the calls of each function that has no body
	stores    map[digest.Symbol][]Instr // the writes to each field and package-level variable
	makers    map[*Func][]Instr         // the Closure instructions for each function
	senders   map[Instr][]*Edge         // the handoffs to each Receive
	aliases   map[digest.Symbol]Alias
	chains    map[Chain]*Chain
	injected  map[[2]Instr]digest.Symbol
	binaries  map[string][]string // the main packages that each package is part of
	families  map[string]string   // see Family
	paths     map[Path]*Path
	generated map[string]bool
	entities  map[*Func]*catalog.Entity // of ent, by the createSpec method
}

// New joins pkgs, with no edges yet. whole says that no other package can add to them.
func New(pkgs []*digest.Package, c *catalog.Catalog, whole bool) *Program {
	byPath := func(a, b *digest.Package) int { return cmp.Compare(a.Path, b.Path) }
	p := &Program{
		Catalog:   c,
		Packages:  slices.SortedFunc(slices.Values(pkgs), byPath),
		Whole:     whole,
		packages:  map[string]*digest.Package{},
		funcs:     map[digest.Symbol]*Func{},
		broken:    map[digest.Symbol]bool{},
		records:   map[digest.Symbol]*digest.Record{},
		roles:     map[digest.Symbol][]catalog.Role{},
		external:  map[digest.Symbol][]*Edge{},
		stores:    map[digest.Symbol][]Instr{},
		makers:    map[*Func][]Instr{},
		senders:   map[Instr][]*Edge{},
		aliases:   map[digest.Symbol]Alias{},
		chains:    map[Chain]*Chain{},
		injected:  map[[2]Instr]digest.Symbol{},
		binaries:  map[string][]string{},
		paths:     map[Path]*Path{},
		generated: map[string]bool{},
		entities:  map[*Func]*catalog.Entity{},
	}
	for _, pkg := range p.Packages {
		p.packages[pkg.Path] = pkg
		for _, body := range pkg.Funcs {
			p.add(pkg, body)
		}
		for _, symbol := range pkg.Broken {
			p.broken[symbol] = true
		}
		for i, record := range pkg.Structs {
			p.records[record.Symbol] = &pkg.Structs[i]
		}
		for _, file := range pkg.Generated {
			p.generated[file] = true
		}
	}
	for _, pkg := range p.Packages {
		if pkg.Main {
			p.include(pkg.Path, pkg)
		}
	}
	for _, fn := range p.Funcs {
		p.index(fn)
	}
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

// Owns reports whether s is declared by code that the program holds: the user's
// own, or a dependency that was read.
func (p *Program) Owns(s digest.Symbol) bool { return p.packages[s.Package()] != nil }

// Broken reports whether s is a function that has a body which could not be read.
func (p *Program) Broken(s digest.Symbol) bool {
	pkg := p.packages[s.Package()]
	return pkg != nil && (pkg.Missing || p.broken[s])
}

// Generated reports whether a file is marked as generated.
func (p *Program) Generated(file string) bool { return p.generated[file] }

// Func returns the function s, or nil if its body is not visible.
func (p *Program) Func(s digest.Symbol) *Func { return p.funcs[s] }

// Record returns the fields of the struct type s, or nil.
func (p *Program) Record(s digest.Symbol) *digest.Record { return p.records[s] }

// Stores returns the writes to a field or package-level variable, or to a part of it.
func (p *Program) Stores(holder digest.Symbol) []Instr { return p.stores[holder] }

// Written returns, in a fixed order, the fields and variables that are written and satisfy want.
func (p *Program) Written(want func(digest.Symbol) bool) []digest.Symbol {
	var found []digest.Symbol
	for holder := range p.stores {
		if want(holder) {
			found = append(found, holder)
		}
	}
	slices.Sort(found)
	return found
}

// Makers returns the instructions that make fn a value.
func (p *Program) Makers(fn *Func) []Instr { return p.makers[fn] }

// Senders returns the handoffs that may end at a Receive.
func (p *Program) Senders(receive Instr) []*Edge { return p.senders[receive] }

// Link adds an edge to the call graph.
func (p *Program) Link(e *Edge) {
	caller := e.Site.Func
	if caller.edges == nil {
		caller.edges = make([][]*Edge, len(caller.Instrs))
	}
	caller.edges[e.Site.Ref] = append(caller.edges[e.Site.Ref], e)
	if e.Func == nil {
		p.external[e.Symbol] = append(p.external[e.Symbol], e)
		return
	}
	e.Func.Callers = append(e.Func.Callers, e)
	if e.Kind == Handoff {
		p.senders[e.Via] = append(p.senders[e.Via], e)
	}
}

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

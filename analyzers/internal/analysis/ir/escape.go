package ir

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Escape is a place where a function comes into the hands of a library that the
// catalog lacks: by itself, or as a method of an object.
type Escape struct {
	Site Instr         // a call or a store
	To   digest.Symbol // the library's function or field
}

// Lacks reports whether s belongs to a dependency of which the catalog knows nothing,
// whether or not it was read.
func (p *Program) Lacks(s digest.Symbol) bool {
	path := s.Package()
	if pkg := p.packages[path]; pkg != nil && !pkg.Dependency {
		return false
	}
	return catalog.IsDependency(path) && !p.Catalog.Covers(path) && !p.Catalog.IsDeclared(s)
}

// Borrowed reports whether s is declared by a dependency that was read.
func (p *Program) Borrowed(s digest.Symbol) bool {
	pkg := p.packages[s.Package()]
	return pkg != nil && pkg.Dependency
}

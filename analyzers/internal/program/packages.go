package program

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func (p *Program) include(binary string, pkg *digest.Package) {
	if pkg == nil || slices.Contains(p.binaries[pkg.Path], binary) {
		return
	}
	p.binaries[pkg.Path] = append(p.binaries[pkg.Path], binary)
	for _, path := range pkg.Imports {
		p.include(binary, p.packages[path])
	}
}

// Binary returns the main package that fn is in, or "".
func (p *Program) Binary(fn *Func) string {
	if fn.pkg.Main {
		return fn.pkg.Path
	}
	return ""
}

// Linked reports whether fn can be in the same executable as entry.
func (p *Program) Linked(entry, fn *Func) bool {
	return !entry.pkg.Main || slices.Contains(p.binaries[fn.pkg.Path], entry.pkg.Path)
}

// related returns the packages that a chain of imports, in either direction,
// joins to the one at path.
func (p *Program) related(path string) map[string]bool {
	if p.groups[path] != nil {
		return p.groups[path]
	}
	group := map[string]bool{path: true}
	for size := 0; size < len(group); {
		size = len(group)
		for _, pkg := range p.packages {
			for _, imported := range pkg.Imports {
				if p.packages[imported] != nil && group[imported] != group[pkg.Path] {
					group[imported], group[pkg.Path] = true, true
				}
			}
		}
	}
	for member := range group {
		p.groups[member] = group
	}
	return group
}

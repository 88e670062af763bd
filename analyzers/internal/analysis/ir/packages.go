package ir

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

// Binary returns the main package that f is in, or "".
func (f *Func) Binary() string {
	if f.pkg.Main {
		return f.pkg.Path
	}
	return ""
}

// LinkedInto reports whether f can be in the executable of a main package, or of
// any if binary is "".
func (f *Func) LinkedInto(binary string) bool {
	return binary == "" || slices.Contains(f.Program.binaries[f.pkg.Path], binary)
}

// Binaries returns the main packages that the package at path is part of.
func (p *Program) Binaries(path string) []string { return p.binaries[path] }

// Family names the packages that a chain of imports, in either direction, joins
// to the one at path. Code of different families is never in one executable.
func (p *Program) Family(path string) string {
	if p.families == nil {
		p.families = map[string]string{}
		for _, pkg := range p.Packages {
			for _, imported := range pkg.Imports {
				if a, b := p.Family(pkg.Path), p.Family(imported); p.packages[imported] != nil && a != b {
					p.families[max(a, b)] = min(a, b)
				}
			}
		}
	}
	parent, joined := p.families[path]
	if !joined {
		return path
	}
	p.families[path] = p.Family(parent)
	return p.families[path]
}

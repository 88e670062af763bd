package load

import (
	"context"
	"fmt"
	"go/types"
)

// usesCgo reports whether p has declarations that only cgo can supply, and that it
// has not supplied yet. The standard library's never show in what it exports.
func (p *pkg) usesCgo() bool { return len(p.CgoFiles) > 0 && !p.Standard && !p.translated }

// cgoBehind returns the packages whose use of C may be why declarations of the
// faulty ones are invalid. Where a package has an error of its own, that is why.
func (u *universe) cgoBehind(faulty map[*types.Package]bool) []*pkg {
	if len(faulty) == 0 {
		return nil
	}
	var found []*pkg
	seen := map[*pkg]bool{}
	var visit func(*pkg)
	visit = func(p *pkg) {
		d := u.packages[p]
		if seen[p] || d.hasErrors && !p.usesCgo() {
			return
		}
		seen[p] = true
		if p.usesCgo() {
			found = append(found, p)
		}
		for _, q := range d.uses {
			visit(q)
		}
	}
	for p, d := range u.packages {
		if faulty[d.types] {
			visit(p)
		}
	}
	return found
}

// runCgo puts cgo's translation in place of the files of p. That takes the C
// compiler, so it is a last resort.
func (g *graph) runCgo(ctx context.Context, p *pkg) error {
	translations, err := g.list(ctx, "CompiledGoFiles", []string{p.ImportPath}, "-compiled")
	if err != nil {
		return fmt.Errorf("cgo failed: %w", err)
	}
	p.names, p.sources, p.translated = nil, nil, true
	for _, t := range translations {
		for _, name := range t.CompiledGoFiles {
			p.names = append(p.names, absolute(p.Dir, name))
		}
	}
	g.link(p, []string{"unsafe", "runtime/cgo", "syscall"})
	return nil
}

package load

import (
	"context"
	"fmt"
	"slices"
)

// usesCgo reports whether p has declarations that only cgo can supply. The
// standard library's never show in what it exports.
func (p *pkg) usesCgo() bool { return len(p.CgoFiles) > 0 && !p.Standard }

func (p *pkg) reachesCgo() bool { return slices.ContainsFunc(reach(p), (*pkg).usesCgo) }

// runCgo puts cgo's translation in place of the files of each package that roots
// reach and that uses it. That takes the C compiler, so it is a last resort.
func (g *graph) runCgo(ctx context.Context, roots []*pkg) {
	// One at a time, so that a failure stops no other.
	for _, p := range filter(reach(roots...), (*pkg).usesCgo) {
		translations, err := g.list(ctx, "CompiledGoFiles", []string{p.ImportPath}, "-compiled")
		if err != nil {
			p.err = fmt.Errorf("cgo failed: %w", err)
			continue
		}
		p.names, p.sources = nil, nil
		for _, t := range translations {
			for _, name := range t.CompiledGoFiles {
				p.names = append(p.names, absolute(p.Dir, name))
			}
		}
		g.link(p, []string{"unsafe", "runtime/cgo", "syscall"})
	}
}

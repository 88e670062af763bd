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
func (g *graph) runCgo(ctx context.Context, roots []*pkg) error {
	var paths []string
	for _, p := range filter(reach(roots...), (*pkg).usesCgo) {
		paths = append(paths, p.ImportPath)
	}
	translations, err := g.list(ctx, "-compiled", "ImportPath,CompiledGoFiles,Error", paths)
	if err != nil {
		return err
	}
	for _, t := range translations {
		p := g.byPath[t.ImportPath]
		switch {
		case t.Error != nil:
			p.err = fmt.Errorf("cgo failed: %s", oneLine(t.Error.Err))
		case len(t.CompiledGoFiles) == 0:
			p.err = fmt.Errorf("cgo failed on a dependency: go build %s says why", p.ImportPath)
		default:
			p.names, p.sources = nil, nil
			for _, name := range t.CompiledGoFiles {
				p.names = append(p.names, absolute(p.Dir, name))
			}
			g.link(p, []string{"unsafe", "runtime/cgo", "syscall"})
		}
	}
	return nil
}

package load

import (
	"context"
	"go/types"
	"slices"
)

// HasModule reports whether the user's code imports a package of the given module.
func (r *Result) HasModule(path string) bool {
	return slices.ContainsFunc(r.graphs, func(g *graph) bool {
		return slices.ContainsFunc(g.all, func(p *pkg) bool { return p.Module != nil && p.Module.Path == path })
	})
}

// Declarations returns all that a package declares, or nil if the user's code does
// not import it or it cannot be read.
func (r *Result) Declarations(ctx context.Context, path string) (*types.Package, error) {
	for _, g := range r.graphs {
		if p := g.byPath[path]; p != nil && len(p.names) > 0 {
			u, err := g.declare(ctx, nil, needs{p: p.declaredNames()})
			if err != nil {
				return nil, err
			}
			return u.packages[p].types, nil
		}
	}
	return nil, nil
}

func (p *pkg) declaredNames() nameSet {
	names := nameSet{}
	sources, _ := p.read() // then it declares nothing
	for _, s := range sources {
		for _, d := range s.decls {
			for _, name := range d.names {
				names[string(name)] = true
			}
		}
	}
	return names
}

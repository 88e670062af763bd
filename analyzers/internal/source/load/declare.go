package load

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"
)

// A universe holds the declarations that some packages, its roots, use from
// their imports. The user's own packages appear in it like any other, so roots
// can be checked in any order, and a fault in a function body stops no importer.
type universe struct {
	fset     *token.FileSet
	sizes    types.Sizes
	packages map[*pkg]*declared
}

// declared is as much of a package as the roots can see.
type declared struct {
	files []*ast.File // until they are checked
	uses  []*pkg
	types *types.Package
	err   error // why types is nil

	hasErrors bool // some of what is asked for does not type-check
}

// declare returns the universe for roots, and for any names that are wanted besides.
// Names are asked for from importers down to imports, and then checked from imports up.
func (g *graph) declare(ctx context.Context, roots []*pkg, wanted needs) (*universe, error) {
	u := &universe{fset: token.NewFileSet(), sizes: types.SizesFor("gc", g.GOARCH), packages: map[*pkg]*declared{}}
	all := reach(slices.AppendSeq(slices.Clone(roots), maps.Keys(wanted))...)
	importers := map[*pkg][]*pkg{}
	for _, p := range all {
		u.packages[p] = new(declared)
		for _, q := range p.imports {
			importers[q] = append(importers[q], p)
		}
	}
	isRoot := map[*pkg]bool{}
	for _, p := range roots {
		isRoot[p] = true
	}

	var mu sync.Mutex
	ask := func(more needs) {
		mu.Lock()
		defer mu.Unlock()
		wanted.merge(more)
	}
	err := job{
		after: func(p *pkg) []*pkg { return importers[p] },
		do: func(p *pkg) {
			mu.Lock()
			names := wanted[p]
			mu.Unlock()
			if len(names) > 0 {
				ask(u.parse(p, names))
			}
			if isRoot[p] {
				ask(p.needs())
			} else if !p.own {
				p.sources = nil
			}
		},
	}.run(ctx, all)
	if err != nil {
		return nil, err
	}
	return u, job{after: func(p *pkg) []*pkg { return u.packages[p].uses }, do: u.check}.run(ctx, all)
}

// needs returns all that p, bodies included, needs of its imports.
func (p *pkg) needs() needs {
	foreign := needs{}
	sources, _ := p.read() // checking p will meet the same error
	for i := range sources {
		sources[i].mentions(sources[i].text, func(from *pkg, name []byte) {
			if from != nil {
				foreign.add(from, name)
			}
		})
	}
	return foreign
}

// parse parses the wanted part of p, and returns what that needs in turn.
func (u *universe) parse(p *pkg, wanted nameSet) needs {
	d := u.packages[p]
	sources, err := p.read()
	if err != nil {
		d.err = err
		return nil
	}
	texts, foreign := prune(p, sources, wanted)
	for _, text := range texts {
		// A declaration that does not parse is left out or becomes invalid, which
		// stops only the roots that use it.
		file, _ := parser.ParseFile(u.fset, p.ImportPath, text, parser.SkipObjectResolution|parser.AllErrors)
		d.files = append(d.files, file)
	}
	for q := range foreign {
		d.uses = append(d.uses, q)
	}
	return foreign
}

func (u *universe) check(p *pkg) {
	d := u.packages[p]
	if d.err != nil {
		return
	}
	if p.ImportPath == "unsafe" {
		d.types = types.Unsafe
		return
	}
	defer recoverAs(&d.err)
	config := &types.Config{
		Importer:         importer{u, p},
		Sizes:            u.sizes,
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Error:            func(error) { d.hasErrors = true }, // carry on, and leave what is wrong invalid
	}
	checked := types.NewPackage(p.ImportPath, p.Name)
	_ = types.NewChecker(config, u.fset, checked, nil).Files(d.files)
	d.types, d.files = checked, nil
}

// An importer serves the imports of one package from a universe.
type importer struct {
	*universe
	from *pkg
}

func (i importer) Import(path string) (*types.Package, error) {
	q := i.from.resolve(path)
	if q == nil {
		return nil, fmt.Errorf("go list did not find %s", path)
	}
	if q.missing() {
		return nil, q.err
	}
	return i.packages[q].types, i.packages[q].err
}

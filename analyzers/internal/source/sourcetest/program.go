package sourcetest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

// A program holds the packages of one text. It is their importer.
type program struct {
	fset      *token.FileSet
	files     map[string][]*ast.File    // by package path
	checked   map[string]*types.Package // nil while a package is being checked
	extracted []*digest.Package
	libraries *libraries
}

func (p *program) parse(pkg, name string, text []byte) error {
	file, err := parser.ParseFile(p.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	extract.TrimTables(file)
	p.files[pkg] = append(p.files[pkg], file)
	return nil
}

// digests checks the packages, and returns the digests of those in the module.
func (p *program) digests(paths []string) ([]*digest.Package, error) {
	p.libraries = sharedLibraries()
	p.libraries.Lock()
	defer p.libraries.Unlock()
	if err := p.libraries.locate(p.outsideImports()); err != nil {
		return nil, err
	}
	for _, path := range paths {
		if _, err := p.Import(path); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(p.extracted, func(a, b *digest.Package) int { return strings.Compare(a.Path, b.Path) })
	return p.extracted, nil
}

func (p *program) outsideImports() []string {
	var paths []string
	for _, files := range p.files {
		for _, file := range files {
			for _, spec := range file.Imports {
				if path := strings.Trim(spec.Path.Value, "\"`"); p.files[path] == nil {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

// Import implements types.Importer.
func (p *program) Import(path string) (*types.Package, error) {
	files := p.files[path]
	if files == nil {
		return p.libraries.Import(path)
	}
	if pkg, started := p.checked[path]; pkg != nil {
		return pkg, nil
	} else if started {
		return nil, fmt.Errorf("%s imports itself or does not compile", path)
	}
	p.checked[path] = nil

	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	config := &types.Config{Importer: p, DisableUnusedImportCheck: true}
	pkg, err := config.Check(path, p.fset, files, info)
	if err != nil {
		return nil, err
	}
	p.checked[path] = pkg
	extracted := extract.Package(p.fset, pkg, info, files)
	extracted.Dependency = path != Module && !strings.HasPrefix(path, Module+"/")
	p.extracted = append(p.extracted, extracted)
	return pkg, nil
}

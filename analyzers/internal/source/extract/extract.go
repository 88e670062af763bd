// Package extract turns a type-checked package into its digest.
//
// It builds SSA by itself rather than require the buildssa analyzer, which
// would have every dependency built too.
package extract

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An extractor holds the state of one package's extraction.
type extractor struct {
	fset    *token.FileSet
	out     *digest.Package
	strings map[string]digest.String
	starts  map[token.Pos]token.Pos // from the position that SSA gives a node to its start
	shapes  map[types.Type]shape
	members map[types.Object]digest.Symbol
	imports map[*types.Package]excerpt

	conversions map[digest.Conversion]bool
	interfaces  map[digest.Symbol]bool
}

// Package returns the digest of pkg. The files must have their comments, and
// info all of its maps.
func Package(fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File) *digest.Package {
	x := &extractor{
		fset:        fset,
		out:         &digest.Package{Path: pkg.Path(), Main: pkg.Name() == "main", Strings: []string{""}},
		strings:     map[string]digest.String{"": 0},
		shapes:      map[types.Type]shape{},
		members:     map[types.Object]digest.Symbol{},
		imports:     excerpts(pkg, info),
		conversions: map[digest.Conversion]bool{},
		interfaces:  map[digest.Symbol]bool{},
	}
	for _, imported := range pkg.Imports() {
		x.out.Imports = append(x.out.Imports, imported.Path())
	}
	slices.Sort(x.out.Imports)
	for i, batch := range batches(files) {
		x.batch(pkg, info, files, batch, i == 0)
	}
	for _, file := range files {
		if x.isGenerated(file) {
			x.out.Generated = append(x.out.Generated, fset.Position(file.Package).Filename)
		}
		x.directives(file, info)
	}
	x.methodSets(pkg)
	x.typeArguments(info)
	x.sortTables()
	return x.out
}

func (x *extractor) intern(s string) digest.String {
	index, ok := x.strings[s]
	if !ok {
		index = digest.String(len(x.out.Strings))
		x.strings[s] = index
		x.out.Strings = append(x.out.Strings, s)
	}
	return index
}

// position honours //line directives, as the compiler and go vet do.
func (x *extractor) position(pos token.Pos) digest.Pos {
	if !pos.IsValid() {
		return digest.Pos{}
	}
	if start, ok := x.starts[pos]; ok {
		pos = start
	}
	p := x.fset.Position(pos)
	return digest.Pos{File: x.intern(p.Filename), Line: int32(p.Line), Column: int32(max(p.Column, 1))}
}

// nodeStarts maps the punctuation by which SSA places calls and writes to where
// a reader would say they begin.
func nodeStarts(files []*ast.File) map[token.Pos]token.Pos {
	starts := map[token.Pos]token.Pos{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.CallExpr:
				starts[node.Lparen] = node.Pos()
			case *ast.SelectorExpr:
				starts[node.Sel.Pos()] = node.Pos()
			case *ast.IndexExpr:
				starts[node.Lbrack] = node.Pos()
			case *ast.KeyValueExpr:
				starts[node.Colon] = node.Pos()
			}
		}
	}
	return starts
}

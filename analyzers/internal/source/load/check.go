package load

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/extract"
)

// An Extractor has the form of extract.Package.
type Extractor = func(*token.FileSet, *types.Package, *types.Info, []*ast.File) *digest.Package

// digest type-checks the root p in full and returns its encoded digest. Nothing
// else of the work outlives the call.
func (u *universe) digest(p *pkg, digestOf Extractor) (data []byte, err error) {
	defer recoverAs(&err)
	sources, err := p.read()
	if err != nil {
		return nil, err
	}
	// Positions in imports are those of excerpts, which vary with the other roots.
	// In a file set that starts where theirs ends, they lead nowhere.
	fset := token.NewFileSet()
	fset.AddFile("", u.fset.Base(), 0)
	files := make([]*ast.File, len(sources))
	for i, s := range sources {
		files[i], err = parser.ParseFile(fset, s.name, s.text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		extract.TrimTables(files[i])
	}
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
	config := &types.Config{Importer: importer{u, p}, Sizes: u.sizes, GoVersion: p.language()}
	checked, err := config.Check(p.ImportPath, fset, files, info)
	if err != nil {
		return nil, err
	}
	if id := firstInvalidUse(checked, info); id != nil {
		return nil, fmt.Errorf("%s: the declaration of %s in %s does not type-check",
			fset.Position(id.Pos()), id.Name, info.Uses[id].Pkg().Path())
	}
	return digestOf(fset, checked, info, files).MarshalBinary()
}

// firstInvalidUse finds a use of an import's faulty declaration. The type
// checker passes over it in silence, and leaves holes in info.
func firstInvalidUse(checked *types.Package, info *types.Info) *ast.Ident {
	var first *ast.Ident
	for id, object := range info.Uses {
		if object.Pkg() == checked || object.Pkg() == nil || first != nil && first.Pos() < id.Pos() {
			continue
		}
		switch object := object.(type) {
		case *types.Builtin: // has no type
		case *types.Const:
			if object.Val().Kind() == constant.Unknown {
				first = id
			}
		default:
			if invalid(object.Type()) {
				first = id
			}
		}
	}
	return first
}

// invalid reports whether t is made from an invalid type. Fields and methods do
// not count, since each is judged where it is used.
func invalid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Named:
		return t.Underlying() == types.Typ[types.Invalid]
	case *types.Signature:
		return invalid(t.Params()) || invalid(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			if invalid(v.Type()) {
				return true
			}
		}
	case *types.Map:
		return invalid(t.Key()) || invalid(t.Elem())
	case interface{ Elem() types.Type }:
		return invalid(t.Elem())
	}
	return false
}

// recoverAs turns a panic into an error. It must be deferred.
func recoverAs(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("internal error: %v", r)
	}
}

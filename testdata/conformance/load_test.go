package conformance

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A shelf type-checks the declarations of the standard library and of the
// packages that libraries.go imports, each when it is first asked for. It
// compiles nothing and reads none of their other dependencies, whose types are
// left invalid. The tests that share it do not run in parallel.
type shelf struct {
	fset     *token.FileSet
	files    map[string][]string // by import path
	versions map[string][]string // the import paths that a row's Package stands for
	checked  map[string]*types.Package
	requests map[types.Object]request // what each method of stripe-go sends
}

var sharedShelf = sync.OnceValues(newShelf)

func libraries(t *testing.T) *shelf {
	t.Helper()
	s, err := sharedShelf()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newShelf() (*shelf, error) {
	s := &shelf{
		fset:     token.NewFileSet(),
		files:    map[string][]string{},
		versions: map[string][]string{},
		checked:  map[string]*types.Package{"unsafe": types.Unsafe},
		requests: map[types.Object]request{},
	}
	list, err := parser.ParseFile(s.fset, "libraries.go", nil, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	patterns := []string{"std"}
	for _, spec := range list.Imports {
		path, err := strconv.Unquote(spec.Path.Value)
		if err != nil {
			return nil, err
		}
		if catalog.IsStripe(path) {
			path += "/..."
		}
		patterns = append(patterns, path)
	}
	// With cgo off, the files that declare the Confluent client would be left out.
	config := &packages.Config{Mode: packages.NeedName | packages.NeedFiles, Env: append(os.Environ(), "CGO_ENABLED=1")}
	pkgs, err := packages.Load(config, patterns...)
	if err != nil {
		return nil, err
	}
	for _, pkg := range pkgs {
		if len(pkg.Errors) > 0 {
			return nil, fmt.Errorf("%s: %w", pkg.ID, pkg.Errors[0])
		}
		s.files[pkg.PkgPath] = pkg.GoFiles
	}
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		s.versions[path] = append(s.versions[path], path)
		if plain := catalog.Unversioned(path); plain != path {
			s.versions[plain] = append(s.versions[plain], path)
		}
	}
	return s, nil
}

// Import implements types.Importer.
func (s *shelf) Import(path string) (*types.Package, error) {
	if pkg := s.checked[path]; pkg != nil {
		return pkg, nil
	}
	if len(s.files[path]) == 0 {
		return nil, errors.New("not imported by libraries.go")
	}
	var files []*ast.File
	for _, name := range s.files[path] {
		file, err := parser.ParseFile(s.fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	info := &types.Info{}
	if catalog.IsStripe(path) {
		info.Defs = map[*ast.Ident]types.Object{}
	}
	// The errors are those of the dependencies left out. A row that needs one of
	// their types fails its own check.
	config := types.Config{Importer: s, IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
	pkg, _ := config.Check(path, s.fset, files, info)
	s.checked[path] = pkg
	s.noteRequests(files, info)
	return pkg, nil
}

// declaration returns what a symbol with an exact import path names. As in the
// engine, a member is found only on the type that declares it, and never
// through an alias.
func (s *shelf) declaration(symbol digest.Symbol) types.Object {
	path, owner, name := symbol.Split()
	pkg, err := s.Import(path)
	if err != nil {
		return nil
	}
	if owner == "" {
		obj := pkg.Scope().Lookup(name)
		if typeName, ok := obj.(*types.TypeName); ok && typeName.IsAlias() {
			return nil
		}
		return obj
	}
	typeName, ok := s.declaration(symbol.Owner()).(*types.TypeName)
	if !ok {
		return nil
	}
	for _, member := range members(typeName.Type().(*types.Named)) {
		if member.Name() == name {
			return member
		}
	}
	return nil
}

// members returns the methods and fields that a type itself declares.
func members(named *types.Named) []types.Object {
	var objects []types.Object
	for method := range named.Methods() {
		objects = append(objects, method)
	}
	switch t := named.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			objects = append(objects, field)
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			objects = append(objects, method)
		}
	}
	return objects
}

// signature writes a function's type as the engine does for Lookalike.
func signature(obj types.Object) string {
	return types.TypeString(unnamed(obj.Type()), nil)
}

// unnamed returns t without aliases and the names of parameters.
func unnamed(t types.Type) types.Type {
	tuple := func(vars *types.Tuple) *types.Tuple {
		var list []*types.Var
		for v := range vars.Variables() {
			list = append(list, types.NewParam(token.NoPos, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(list...)
	}
	switch t := types.Unalias(t).(type) {
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, tuple(t.Params()), tuple(t.Results()), t.Variadic())
	case *types.Slice:
		return types.NewSlice(unnamed(t.Elem()))
	case *types.Pointer:
		return types.NewPointer(unnamed(t.Elem()))
	default:
		return t
	}
}

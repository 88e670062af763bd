package extract

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// SetAside edits the syntax and the initializers of a package that does not
// type-check, so that Package can digest the rest of it. Faults are the positions
// of its errors. It returns the functions that have lost their bodies.
//
// A body goes if it has a fault or uses something that has. That includes a
// variable whose initializer goes, which would otherwise pass for a zero value.
func SetAside(info *types.Info, files []*ast.File, faults []token.Pos) []digest.Symbol {
	s := sieve{info: info, faults: slices.Sorted(slices.Values(faults)), lost: map[types.Object]bool{}}
	info.InitOrder = slices.DeleteFunc(info.InitOrder, s.losesInitializer)

	x := &extractor{members: map[types.Object]digest.Symbol{}}
	var broken []digest.Symbol
	inits := 0
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, s.isRedeclared)
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				decl.Specs = slices.DeleteFunc(decl.Specs, s.dropRedeclared)
			case *ast.FuncDecl:
				symbol := x.methodSymbol(info.Defs[decl.Name].(*types.Func))
				if decl.Recv == nil && decl.Name.Name == "init" {
					inits++
					symbol += digest.Symbol(fmt.Sprint("#", inits))
				}
				if decl.Body != nil && !s.isSound(decl) {
					decl.Body = nil
					broken = append(broken, symbol)
				}
			}
		}
	}
	return broken
}

// A sieve tells the sound parts of a package from the faulty.
type sieve struct {
	info   *types.Info
	faults []token.Pos           // sorted
	lost   map[types.Object]bool // the variables whose initializers are gone
}

// losesInitializer must be called in the order of initialization.
func (s sieve) losesInitializer(init *types.Initializer) bool {
	isFaulty := func(v *types.Var) bool { return IsFaulty(v) || slices.Contains(s.faults, v.Pos()) }
	if s.isSound(init.Rhs) && !slices.ContainsFunc(init.Lhs, isFaulty) {
		return false
	}
	for _, v := range init.Lhs {
		s.lost[v] = true
	}
	return true
}

// The type checker gives the second declaration of a name no object.
func (s sieve) isRedeclared(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	return ok && s.lacksObject(fn.Name)
}

// dropRedeclared takes such names out of a spec, and reports whether none is left.
func (s sieve) dropRedeclared(spec ast.Spec) bool {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		return s.lacksObject(spec.Name)
	case *ast.ValueSpec:
		spec.Names = slices.DeleteFunc(spec.Names, s.lacksObject)
		return len(spec.Names) == 0
	}
	return false
}

func (s sieve) lacksObject(id *ast.Ident) bool { return s.info.Defs[id] == nil }

// isSound looks for holes as well as faults, because the type checker passes in
// silence over whatever is made from something invalid.
func (s sieve) isSound(root ast.Node) bool {
	if i, _ := slices.BinarySearch(s.faults, root.Pos()); i < len(s.faults) && s.faults[i] < root.End() {
		return false
	}
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.Ident:
			_, defines := s.info.Defs[node]
			object := s.info.ObjectOf(node)
			if object == nil && !defines && node.Name != "_" {
				return false
			}
			if object != nil && (s.lost[object] || IsFaulty(object)) {
				return false
			}
		case *ast.CallExpr, *ast.IndexExpr, *ast.SliceExpr, *ast.UnaryExpr, *ast.BinaryExpr, *ast.CompositeLit:
			if t := s.info.TypeOf(node.(ast.Expr)); t == nil || isInvalid(t, maxTypeDepth) {
				return false
			}
		}
	}
	return true
}

// IsFaulty reports whether the declaration of an object does not type-check.
func IsFaulty(object types.Object) bool {
	switch object := object.(type) {
	case *types.Builtin, *types.PkgName, *types.Label: // these have no type
		return false
	case *types.Const:
		return object.Val().Kind() == constant.Unknown
	}
	return isInvalid(object.Type(), maxTypeDepth)
}

// isInvalid reports whether t is made from an invalid type. Fields and methods do
// not count, since each is judged where it is used.
func isInvalid(t types.Type, depth int) bool {
	if depth--; depth < 0 {
		return false
	}
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Named:
		return isInvalid(t.Underlying(), depth)
	case *types.Signature:
		return isInvalid(t.Params(), depth) || isInvalid(t.Results(), depth)
	case *types.Tuple:
		for v := range t.Variables() {
			if isInvalid(v.Type(), depth) {
				return true
			}
		}
	case *types.Map:
		return isInvalid(t.Key(), depth) || isInvalid(t.Elem(), depth)
	case interface{ Elem() types.Type }:
		return isInvalid(t.Elem(), depth)
	}
	return false
}

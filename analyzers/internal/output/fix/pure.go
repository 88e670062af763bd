package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
)

// isPure reports whether a call is known to compute its result from its
// arguments and to do nothing else. The calls in its arguments are not judged.
func (s *source) isPure(call cursor) bool {
	switch fun := ast.Unparen(call.Node().(*ast.CallExpr).Fun).(type) {
	case *ast.ArrayType:
		return true
	case *ast.Ident:
		switch s.lookup(fun.Name, fun.Pos()).(type) {
		case *types.TypeName:
			return true
		case *types.Builtin:
			return fun.Name == "len"
		case *types.Func:
			result, ok := s.formula(call)
			return ok && !s.hasEffect(result)
		}
	case *ast.SelectorExpr:
		pkg, ok := s.importedBy(call)
		if !ok {
			return slices.Contains([]string{"String", "Format", "UTC", "Unix", "UnixMilli", "UnixNano"}, fun.Sel.Name)
		}
		switch {
		case pkg.Path() == "fmt":
			return strings.HasPrefix(fun.Sel.Name, "Sprint")
		case pkg.Name() == "stripe":
			return slices.Contains([]string{"String", "StringValue", "StringSlice", "Int64", "Float64", "Bool"},
				fun.Sel.Name)
		}
		return pkg.Path() == "strings" || pkg.Path() == "strconv"
	}
	return false
}

// formula returns the statement of the called function, if that is in this
// file and only returns an expression of its parameters. One that calls another
// function of the user's does not count, which rules out recursion.
func (s *source) formula(call cursor) (cursor, bool) {
	name, ok := call.Node().(*ast.CallExpr).Fun.(*ast.Ident)
	if !ok {
		return cursor{}, false
	}
	fn, ok := s.lookup(name.Name, name.Pos()).(*types.Func)
	if !ok {
		return cursor{}, false
	}
	body, _ := s.declaration(fn).LastChild()
	if block, ok := body.Node().(*ast.BlockStmt); !ok || len(block.List) != 1 {
		return cursor{}, false
	}
	result, _ := body.FirstChild()
	return result, is[*ast.ReturnStmt](result) && !some(s.operands(result), func(o operand) bool {
		switch o.obj.(type) {
		case *types.Const, *types.PkgName, *types.TypeName, *types.Builtin:
			return false
		}
		return !s.isLocal(o.obj)
	})
}

// isMaker reports whether a call is pure but for one call of a library, which
// may be the call itself.
func (s *source) isMaker(call cursor) bool {
	if result, ok := s.formula(call); ok {
		inner, ok := first(result.Preorder((*ast.CallExpr)(nil)), s.isMaker)
		return ok && !s.hasEffect(result, inner)
	}
	_, ok := s.importedBy(call)
	return ok && !s.isPure(call) && !s.isPrint(call)
}

// hasEffect reports whether evaluating the code under c may do more than
// compute a value. The given calls are excused.
func (s *source) hasEffect(c cursor, excused ...cursor) bool {
	return some(c.Preorder(), func(c cursor) bool {
		switch n := c.Node().(type) {
		case *ast.CallExpr:
			return !slices.Contains(excused, c) && !s.isPure(c)
		case *ast.UnaryExpr:
			return n.Op == token.ARROW
		}
		return is[*ast.FuncLit](c)
	})
}

// isPrint reports whether a call logs its arguments or words an error.
func (s *source) isPrint(call cursor) bool {
	pkg, ok := s.importedBy(call)
	if ok && pkg.Path() == "fmt" {
		name := call.Node().(*ast.CallExpr).Fun.(*ast.SelectorExpr).Sel.Name
		return name == "Errorf" || strings.HasPrefix(name, "Print")
	}
	return ok && (pkg.Path() == "log" || pkg.Path() == "log/slog")
}

// importedBy returns the package of a call of the form pkg.Func(...).
func (s *source) importedBy(call cursor) (*types.Package, bool) {
	if fun, ok := call.Node().(*ast.CallExpr).Fun.(*ast.SelectorExpr); ok {
		if id, ok := fun.X.(*ast.Ident); ok {
			if name, ok := s.lookup(id.Name, id.Pos()).(*types.PkgName); ok {
				return name.Imported(), true
			}
		}
	}
	return nil, false
}

// methodCall returns the call of a method on c's value.
func methodCall(c cursor) (cursor, bool) {
	if c.ParentEdgeKind() != edge.SelectorExpr_X || c.Parent().ParentEdgeKind() != edge.CallExpr_Fun {
		return cursor{}, false
	}
	return c.Parent().Parent(), true
}

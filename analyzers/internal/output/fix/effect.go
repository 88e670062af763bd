package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// mayWriteUnseen reports whether the node at c, apart from those under it, could
// change memory that it does not name, or wait for a goroutine that does.
func (s *source) mayWriteUnseen(c cursor) bool {
	if kind := c.ParentEdgeKind(); kind == edge.AssignStmt_Lhs || kind == edge.IncDecStmt_X {
		id, ok := c.Node().(*ast.Ident)
		if !ok {
			return true
		}
		o, _ := s.operand(c)
		isNew := id.Name == "_" || s.info.Defs[id] != nil && o.obj.Pos() == id.Pos()
		return !isNew && (!s.isLocal(o.obj) || s.isEverAddressed(o))
	}
	switch n := c.Node().(type) {
	case *ast.CallExpr:
		return !s.isPure(c) && !s.isLog(c) && !s.isBystander(c)
	case *ast.UnaryExpr:
		_, isCall := n.X.(*ast.CallExpr) // as of time.After, and judged as a call
		return n.Op == token.ARROW && !isCall && !selects(n.X, "C")
	}
	return is[*ast.SendStmt](c)
}

// isBystander reports whether a call is one with which retries wait, draw a
// number or look at an error. None of them touches a request.
func (s *source) isBystander(call cursor) bool {
	switch fun := call.Node().(*ast.CallExpr).Fun.(type) {
	case *ast.Ident:
		_, isBuiltin := s.lookup(fun.Name, fun.Pos()).(*types.Builtin)
		return isBuiltin && (fun.Name == "min" || fun.Name == "max") || s.isFromContext(fun) // cancel()
	case *ast.SelectorExpr:
		switch path := s.packageOf(call); path {
		case "":
			receiver, ok := fun.X.(*ast.Ident)
			return ok && s.isFromContext(receiver)
		case "math/rand", "math/rand/v2", "crypto/rand":
			return fun.Sel.Name != "Read" && fun.Sel.Name != "Shuffle"
		default:
			return fun.Sel.Name == "NewIdempotencyKey" ||
				slices.Contains([]string{"time", "errors", "context", "math", "github.com/google/uuid"}, path)
		}
	}
	return false
}

var logMethod = regexp.MustCompile(`^(Debug|Info|Warn|Warning|Error|Print)(f|w|ln|Context)?$`)

// isLog is isPrint, and also takes the methods that logging libraries share.
func (s *source) isLog(call cursor) bool {
	fun, ok := call.Node().(*ast.CallExpr).Fun.(*ast.SelectorExpr)
	return s.isPrint(call) || ok && is[*ast.ExprStmt](call.Parent()) && logMethod.MatchString(fun.Sel.Name)
}

// packageOf returns the path of pkg for a call of the form pkg.Func(...), or "".
func (s *source) packageOf(call cursor) string {
	if pkg, ok := s.importedBy(call); ok {
		return pkg.Path()
	}
	return ""
}

// mayPanic reports whether evaluating the code under c could fail for some
// values of its variables. Any field may be behind a nil pointer.
func (s *source) mayPanic(c cursor) bool {
	return some(c.Preorder(), func(c cursor) bool {
		switch n := c.Node().(type) {
		case *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr, *ast.TypeAssertExpr:
			return true
		case *ast.BinaryExpr:
			return !isLiteral(n.Y) && slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, n.Op)
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok {
				_, isPackage := s.lookup(id.Name, id.Pos()).(*types.PkgName)
				return !isPackage
			}
			// A method of a library's result, as in time.Now().Unix(), has a receiver.
			receiver := c.Child(n.X)
			return !is[*ast.CallExpr](receiver) || c.ParentEdgeKind() != edge.CallExpr_Fun
		case *ast.CallExpr:
			if result, ok := s.formula(c); ok {
				return s.mayPanic(result)
			}
			// rand.Intn(n), strings.Repeat(s, n), strconv.FormatInt(i, base)
			takesCount := s.isMaker(c) || selects(n.Fun, "Repeat") || s.packageOf(c) == "strconv" && len(n.Args) > 1
			return takesCount && len(n.Args) > 0 && !isLiteral(n.Args[len(n.Args)-1])
		}
		return false
	})
}

func isLiteral(expr ast.Expr) bool {
	_, ok := expr.(*ast.BasicLit)
	return ok
}

// mayProtect reports whether the code that a move crosses could be what keeps
// the moved code from a panic, or what fills in the memory that it reads. Any
// branch may be, whatever it tests, since a flag can stand for a pointer:
//
//	order, found := orders[id]
//	if !found { return }
//
// The test of the Stripe call's own error says nothing about the key.
func (s *source) mayProtect(m move) bool {
	err, hasError := s.errorOf(m.call)
	isErrorTest := func(branch cursor) bool {
		cond := branch.Child(branch.Node().(*ast.IfStmt).Cond)
		uses := s.mentions(err, span{m.call.Node().End(), cond.Node().End()})
		return isNilTest(cond) && len(uses) > 0 && uses[len(uses)-1].expr.Parent() == cond &&
			!slices.ContainsFunc(uses, operand.isAssigned)
	}
	around, _ := s.root.FindByPos(m.across.start, m.across.end)
	return some(around.Preorder(), func(c cursor) bool {
		if !m.across.holds(c.Node().Pos()) || c == m.call || inExit(c, m) {
			return false
		}
		switch c.Node().(type) {
		case *ast.IfStmt:
			return !hasError || !isErrorTest(c)
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt, *ast.ForStmt, *ast.RangeStmt:
			return true
		}
		return s.mayWriteUnseen(c)
	})
}

// runsFirst reports whether r always evaluates the code at c, before anything else.
func (s *source) runsFirst(c cursor, r retry) bool {
	stmt, ok := body(r.node).FirstChild()
	if !ok || !stmt.Contains(c) || !is[*ast.AssignStmt](stmt) && !is[*ast.ExprStmt](stmt) {
		return false
	}
	switch loop := r.node.Node().(type) {
	case *ast.ForStmt:
		return loop.Init == nil && loop.Cond == nil
	case *ast.RangeStmt:
		count, ok := loop.X.(*ast.BasicLit)
		return ok && count.Kind == token.INT && count.Value != "0"
	}
	return false // a retry function may return at once, as when its context is done
}

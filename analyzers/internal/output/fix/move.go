package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// A move takes an evaluation across some code, to run it earlier or later.
type move struct {
	to     token.Pos // where it will be
	across span      // the code that will run on its other side
	anchor token.Pos // in that code: a branch that returns counts only if it holds this
	call   cursor    // in that code: the Stripe call, which changes no variable of the user's
}

// keepsValue reports whether the operands under c mean the same after a move.
func (s *source) keepsValue(c cursor, m move) bool {
	return !some(s.operands(c), func(o operand) bool { return !s.keepsOperand(o, m) })
}

func (s *source) keepsOperand(o operand, m move) bool {
	if s.lookup(o.name, m.to) != o.obj {
		return false // out of scope, or shadowed
	}
	if _, isVar := o.obj.(*types.Var); o.obj != nil && !isVar {
		return true
	}
	if s.isShared(o) && s.hasUnknownEffect(m) {
		return false
	}
	return !slices.ContainsFunc(s.mentions(o, m.across), func(other operand) bool {
		return other.expr != o.expr && !inExit(other.expr, m) && s.disturbs(other, o)
	})
}

// disturbs reports whether a mention may change the value that read sees, or
// may be what makes it safe to read.
func (s *source) disturbs(mention, read operand) bool {
	switch {
	case !mention.overlaps(read):
		return false
	case mention.isAssigned(), mention.isAddressed(), mention.isTested():
		return true
	case mention.method:
		return !s.isPure(mention.expr.Parent())
	}
	if call, ok := mention.call(); ok && (s.isPure(call) || s.isPrint(call)) {
		return false
	}
	// The value is handed on, and may be a pointer to what is read.
	isSame := len(mention.fields) == len(read.fields)
	return !s.isScalar(mention) && (!isSame || !s.isScalar(read))
}

// isScalar reports whether o is known to be a string, number or the like.
func (s *source) isScalar(o operand) bool {
	if basic, ok := s.info.TypeOf(o.expr.Node().(ast.Expr)).(*types.Basic); ok && basic.Kind() != types.Invalid {
		return true
	}
	sum, ok := o.expr.Parent().Node().(*ast.BinaryExpr)
	return ok && sum.Op == token.ADD
}

// isShared reports whether code that does not name o could change it: it is
// global, a closure assigns it, or it has another name.
func (s *source) isShared(o operand) bool {
	if !s.isLocal(o.obj) {
		return true
	}
	scope := o.obj.Parent()
	return slices.ContainsFunc(s.mentions(o, span{o.obj.Pos(), scope.End()}), func(other operand) bool {
		closure, ok := first(other.expr.Enclosing(), is[*ast.FuncLit])
		isCaptured := ok && !spanOf(closure).holds(o.obj.Pos())
		mayBeWritten := isCaptured && (other.isAssigned() || other.isAddressed())
		return other.overlaps(o) && mayBeWritten || other.covers(o) && s.isAliased(other)
	})
}

// isAliased reports whether o is copied to another variable as a pointer.
func (s *source) isAliased(o operand) bool {
	value := o.expr
	if o.isAddressed() {
		value = value.Parent()
	} else if s.isScalar(o) {
		return false
	}
	kind := value.ParentEdgeKind()
	return kind == edge.AssignStmt_Rhs || kind == edge.ValueSpec_Values
}

// hasUnknownEffect reports whether the code that a move crosses could change a
// variable without naming it: by a call, or by a write through a pointer.
func (s *source) hasUnknownEffect(m move) bool {
	around, _ := s.root.FindByPos(m.across.start, m.across.end)
	return some(around.Preorder(), func(c cursor) bool {
		if !m.across.holds(c.Node().Pos()) || inExit(c, m) {
			return false
		}
		if is[*ast.CallExpr](c) {
			return c != m.call && !s.isPure(c) && !s.isPrint(c)
		}
		kind := c.ParentEdgeKind()
		return (kind == edge.AssignStmt_Lhs || kind == edge.IncDecStmt_X) && !is[*ast.Ident](c)
	})
}

// inExit reports whether c is in a branch that returns, such as the handling
// of an error, and so has no effect on the code after it.
func inExit(c cursor, m move) bool {
	if closure, ok := first(c.Enclosing(), is[*ast.FuncLit]); ok && m.across.holds(closure.Node().Pos()) {
		return false // its return leaves only the closure
	}
	return some(c.Enclosing((*ast.BlockStmt)(nil)), func(block cursor) bool {
		last, ok := block.LastChild()
		return ok && is[*ast.ReturnStmt](last) && !some(block.Preorder(), is[*ast.BranchStmt]) &&
			m.across.holds(block.Node().Pos()) && !spanOf(block).holds(m.anchor)
	})
}

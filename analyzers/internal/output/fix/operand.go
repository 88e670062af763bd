package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// An operand is a name and the fields selected from it, as in order.Card.ID.
type operand struct {
	name   string
	obj    types.Object // nil if another file declares it
	fields []string
	expr   cursor // the name with its fields and indexes, and its method if it has one
	method bool   // a method is called on it
}

func (o operand) pos() token.Pos { return o.expr.Node().Pos() }

// operands returns the operands under c, those being declared too.
func (s *source) operands(c cursor) iter.Seq[operand] {
	return func(yield func(operand) bool) {
		for c := range c.Preorder((*ast.Ident)(nil)) {
			if o, ok := s.operand(c); ok && !yield(o) {
				return
			}
		}
	}
}

func (s *source) operand(c cursor) (operand, bool) {
	id := c.Node().(*ast.Ident)
	o := operand{name: id.Name, obj: s.info.Defs[id], expr: c}
	if o.obj == nil {
		o.obj = s.lookup(id.Name, id.Pos())
	}
	switch c.ParentEdgeKind() {
	case edge.SelectorExpr_Sel, edge.LabeledStmt_Label, edge.BranchStmt_Label:
		return o, false
	case edge.KeyValueExpr_Key: // a field's name, unless the literal is a map
		return o, s.isLocal(o.obj)
	}
	for {
		switch o.expr.ParentEdgeKind() {
		case edge.SelectorExpr_X:
			if o.method = o.expr.Parent().ParentEdgeKind() == edge.CallExpr_Fun; o.method {
				o.expr = o.expr.Parent()
				return o, true
			}
			o.fields = append(o.fields, o.expr.Parent().Node().(*ast.SelectorExpr).Sel.Name)
		case edge.IndexExpr_X:
			o.fields = append(o.fields, "[]")
		case edge.ParenExpr_X, edge.StarExpr_X:
		default:
			return o, true
		}
		o.expr = o.expr.Parent()
	}
}

// mentions returns the operands within a span that share o's name.
func (s *source) mentions(o operand, within span) []operand {
	var found []operand
	around, _ := s.root.FindByPos(within.start, within.end)
	for other := range s.operands(around) {
		if other.obj == o.obj && other.name == o.name && within.holds(other.pos()) {
			found = append(found, other)
		}
	}
	return found
}

func (s *source) isLocal(obj types.Object) bool {
	_, isVar := obj.(*types.Var)
	return isVar && obj.Parent() != nil && obj.Parent() != s.pkg.Scope()
}

// methodName returns the name of the method that is called on o.
func methodName(o operand) string { return o.expr.Node().(*ast.SelectorExpr).Sel.Name }

// covers reports whether other is o or a part of it.
func (o operand) covers(other operand) bool {
	return len(o.fields) <= len(other.fields) && slices.Equal(o.fields, other.fields[:len(o.fields)])
}

func (o operand) overlaps(other operand) bool { return o.covers(other) || other.covers(o) }

func (o operand) isAssigned() bool {
	switch o.expr.ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.ValueSpec_Names, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return true
	}
	return false
}

func (o operand) isAddressed() bool {
	unary, ok := o.expr.Parent().Node().(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

// isTested reports whether o is in the condition of a branch or loop.
func (o operand) isTested() bool {
	part, _ := first(o.expr.Enclosing(), func(c cursor) bool { return is[ast.Stmt](c.Parent()) })
	switch part.ParentEdgeKind() {
	case edge.IfStmt_Cond, edge.ForStmt_Cond, edge.SwitchStmt_Tag, edge.CaseClause_List:
		return true
	}
	return false
}

// call returns the call that o, or its address, is an argument of.
func (o operand) call() (cursor, bool) {
	arg := o.expr
	if o.isAddressed() {
		arg = arg.Parent()
	}
	return arg.Parent(), arg.ParentEdgeKind() == edge.CallExpr_Args
}

package fix

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// The names that stripe.Params gives the key.
const (
	keyField  = "IdempotencyKey"
	keyMethod = "SetIdempotencyKey"
)

// isKey reports whether an expression is made the idempotency key:
//
//	params.SetIdempotencyKey(expr)
//	params.IdempotencyKey = expr
//	stripe.Params{IdempotencyKey: expr}
func isKey(expr cursor) bool {
	switch parent := expr.Parent(); expr.ParentEdgeKind() {
	case edge.CallExpr_Args:
		return selects(parent.Node().(*ast.CallExpr).Fun, keyMethod)
	case edge.AssignStmt_Rhs:
		assign, ok := single(parent, token.ASSIGN)
		return ok && selects(assign.Lhs[0], keyField)
	case edge.KeyValueExpr_Value:
		name, ok := parent.Node().(*ast.KeyValueExpr).Key.(*ast.Ident)
		return ok && name.Name == keyField
	}
	return false
}

func selects(expr ast.Expr, name string) bool {
	selector, ok := expr.(*ast.SelectorExpr)
	return ok && selector.Sel.Name == name
}

// single returns c as an assignment of one value to one target.
func single(c cursor, op token.Token) (*ast.AssignStmt, bool) {
	assign, ok := c.Node().(*ast.AssignStmt)
	return assign, ok && assign.Tok == op && len(assign.Lhs) == 1
}

// A setter is a statement that does nothing but set the key.
type setter struct {
	stmt   cursor
	params operand  // what it is set on
	inputs []cursor // the key, and the conditions under which it is set
}

// setter recognises the first two forms of isKey, alone in any number of ifs.
func (s *source) setter(stmt cursor) (setter, bool) {
	if branch, ok := stmt.Node().(*ast.IfStmt); ok {
		if branch.Init != nil || branch.Else != nil || len(branch.Body.List) != 1 {
			return setter{}, false
		}
		inner, _ := stmt.Child(branch.Body).FirstChild()
		set, ok := s.setter(inner)
		return setter{stmt, set.params, append(set.inputs, stmt.Child(branch.Cond))}, ok
	}

	form := stmt
	if is[*ast.ExprStmt](stmt) {
		form, _ = stmt.FirstChild()
	}
	key, ok := form.LastChild()
	if !ok || !isKey(key) {
		return setter{}, false
	}
	target, _ := form.FirstChild()
	params, ok := s.owner(target)
	return setter{stmt, params, []cursor{key}}, ok
}

// owner returns p for p.Params, p.IdempotencyKey, p.Params.SetIdempotencyKey
// and the like, if p is a local variable or a field of one.
func (s *source) owner(target cursor) (operand, bool) {
	o, ok := first(s.operands(target), func(o operand) bool { return o.expr == target })
	for _, name := range []string{keyField, "Params"} {
		if n := len(o.fields) - 1; n >= 0 && o.fields[n] == name {
			o.fields = o.fields[:n]
		}
	}
	return o, ok && s.isLocal(o.obj) && !slices.Contains(o.fields, "[]")
}

// canMove reports whether a setter sets the same key on the same variable
// after a move.
func (s *source) canMove(set setter, m move) bool {
	return s.lookup(set.params.name, m.to) == set.params.obj &&
		!slices.ContainsFunc(set.inputs, func(c cursor) bool { return s.hasEffect(c) || !s.keepsValue(c, m) })
}

// uses returns the mentions of params within a span that do more than read one
// of its fields or log it.
func (s *source) uses(params operand, within span) []operand {
	return slices.DeleteFunc(s.mentions(params, within), func(o operand) bool {
		if call, ok := o.call(); !o.overlaps(params) || ok && s.isPrint(call) {
			return true
		}
		isWhole := o.covers(params) || o.fields[len(params.fields)] == "Params"
		return !isWhole && !o.isAssigned() && !o.isAddressed() && !o.method
	})
}

// isHandedOn reports whether a use of params could send a request with them.
func isHandedOn(use, params operand) bool {
	return !use.isAssigned() && use.covers(params) && (!use.method || len(use.fields) < len(params.fields))
}

// rest returns the span from pos to the end of o's scope.
func rest(o operand, pos token.Pos) span { return span{pos, o.obj.Parent().End()} }

package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/edge"
)

// liftKey makes a key's random or clock-made ingredient once, before the retry:
//
//	for range 3 {
//		params.SetIdempotencyKey(uuid.NewString())
//		...
//	}
func (s *source) liftKey(from, to site, call cursor) []splice {
	made, ok := s.ingredient(from)
	if !ok {
		return nil
	}
	r, ok := s.retry(made, to)
	if !ok {
		return nil
	}
	m := move{to: r.stmt.Node().Pos(), across: r.span, anchor: made.Node().Pos()}
	canMove := func(c cursor) bool { return s.keepsValue(c, m) && (!s.mayPanic(c) || s.runsFirst(c, r)) }
	keys := slices.DeleteFunc(slices.Collect(r.node.Preorder()), func(c cursor) bool { return !isKey(c) })
	if len(keys) != 1 || !canMove(made) || !s.feedsOnlyKey(made, made, r) || !s.repeatsOneRequest(r, call) {
		return nil
	}

	// key := "order-" + uuid.NewString() moves whole, if nothing else has its name.
	if key, ok := s.defined(from.stmt); ok && runsWith(from.stmt, made) {
		value, _ := from.stmt.LastChild()
		isTaken := some(s.operands(from.decl), func(o operand) bool { return o.name == key.name && o.obj != key.obj })
		if !isTaken && canMove(value) {
			if splices := s.moveLines(from.stmt, r.stmt, s.linesAbove(r.stmt)); splices != nil {
				return splices
			}
		}
	}

	if !s.startsLine(m.to) || s.lines.Line(made.Node().Pos()) != s.lines.Line(made.Node().End()) {
		return nil
	}
	name := s.freshName(from.decl, made)
	return []splice{
		s.insert(s.linesAbove(r.stmt), s.indent(m.to)+name+" := "+s.code(made.Node())+s.lineBreak(m.to)),
		s.replace(spanOf(made), name),
	}
}

// ingredient returns the call at a site that makes a new value, with
// the methods called on it: time.Now().UnixNano().
func (s *source) ingredient(at site) (cursor, bool) {
	var calls []cursor
	for c := range at.stmt.Preorder((*ast.CallExpr)(nil)) {
		if s.isMaker(c) && runsWith(at.stmt, c) {
			calls = append(calls, c)
		}
	}
	// Take the innermost call at the position, or the statement's only one.
	candidates := slices.DeleteFunc(slices.Clone(calls), func(c cursor) bool { return !spanOf(c).holds(at.pos) })
	if len(candidates) == 0 && len(calls) == 1 {
		candidates = calls
	}
	if len(candidates) == 0 {
		return cursor{}, false
	}
	call := candidates[len(candidates)-1]
	made := call
	for next, ok := methodCall(made); ok; next, ok = methodCall(made) {
		made = next
	}
	return made, !s.hasEffect(made, call)
}

// feedsOnlyKey reports whether the value of expr, which comes from made, goes
// nowhere but into keys and logs. A time that also measures the attempt, or an
// ID that also names its row, must stay new. The rest of each key must be the
// same on every attempt, or the edit would mend nothing.
func (s *source) feedsOnlyKey(expr, made cursor, r retry) bool {
	for !isKey(expr) && is[ast.Expr](expr.Parent()) {
		expr = expr.Parent()
		if is[*ast.CallExpr](expr) && !s.isPure(expr) {
			return s.isPrint(expr)
		}
		if is[*ast.CompositeLit](expr) {
			return false
		}
	}
	calls := slices.Collect(made.Preorder((*ast.CallExpr)(nil)))
	if s.hasEffect(expr, calls...) || !runsWith(made, expr) {
		return false
	}
	if some(s.operands(expr), func(o operand) bool { return s.varies(o, made, r) }) {
		return false
	}
	if isKey(expr) {
		return true
	}

	v, ok := s.defined(expr.Parent())
	return ok && !slices.ContainsFunc(s.mentions(v, rest(v, expr.Node().End())), func(use operand) bool {
		return use.isAssigned() || use.isAddressed() && !isKey(use.expr.Parent()) || !s.feedsOnlyKey(use.expr, made, r)
	})
}

// varies reports whether an operand of a key, made itself apart, may differ
// between attempts.
func (s *source) varies(o operand, made cursor, r retry) bool {
	if _, isVar := o.obj.(*types.Var); o.obj != nil && !isVar {
		return false
	}
	if o.obj != nil && r.span.holds(o.obj.Pos()) {
		// Its definition is judged in turn if it takes in made's value.
		return !s.takesIn(s.declaration(o.obj), made)
	}
	return slices.ContainsFunc(s.mentions(o, r.span), func(other operand) bool {
		return other.overlaps(o) && other.isAssigned()
	})
}

// takesIn reports whether stmt defines a variable from made's value.
func (s *source) takesIn(stmt, made cursor) bool {
	if _, ok := s.defined(stmt); !ok {
		return false
	}
	value, _ := stmt.LastChild()
	return value.Contains(made) || some(s.operands(value), func(o operand) bool {
		return s.isLocal(o.obj) && !spanOf(stmt).holds(o.obj.Pos()) && s.takesIn(s.declaration(o.obj), made)
	})
}

// defined returns v for a statement of the form v := expr.
func (s *source) defined(stmt cursor) (operand, bool) {
	assign, ok := single(stmt, token.DEFINE)
	if !ok || stmt.ParentEdgeKind() == edge.TypeSwitchStmt_Assign {
		return operand{}, false
	}
	return s.operand(stmt.Child(assign.Lhs[0]))
}

// freshName returns a name for made's value that decl does not use. It is
// numbered by the keys before it, so that two fixes never choose the same.
func (s *source) freshName(decl, made cursor) string {
	base := "keyNonce"
	outer := made.Parent()
	isWrapped := is[*ast.CallExpr](outer) && isKey(outer) && len(outer.Node().(*ast.CallExpr).Args) == 1
	if isKey(made) || isWrapped {
		base = "idempotencyKey"
	}
	skip := 0
	for c := range decl.Preorder() {
		if isKey(c) && c.Node().End() < made.Node().Pos() {
			skip++
		}
	}
	for n := 1; ; n++ {
		name := base
		if n > 1 {
			name += strconv.Itoa(n)
		}
		if !some(s.operands(decl), func(o operand) bool { return o.name == name }) {
			if skip--; skip < 0 {
				return name
			}
		}
	}
}

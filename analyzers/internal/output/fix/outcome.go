package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// errorOf returns the variable that a call's error is assigned to.
func (s *source) errorOf(call cursor) (operand, bool) {
	assign, ok := call.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 {
		return operand{}, false
	}
	target := call.Parent().Child(assign.Lhs[len(assign.Lhs)-1])
	if !is[*ast.Ident](target) {
		return operand{}, false
	}
	o, ok := s.operand(target)
	return o, ok && s.isLocal(o.obj)
}

// endsOnSuccess reports whether no pass of r follows one whose call succeeded.
// A loop that goes on is making another payment, even if the request is the same.
func (s *source) endsOnSuccess(r retry, call cursor) bool {
	if is[*ast.ReturnStmt](call.Parent()) {
		return true
	}
	err, ok := s.errorOf(call)
	if !ok {
		return false
	}
	w := &successWalk{source: s, retry: r, start: call.Parent(), err: err, isNil: true}
	stmt, _ := statement(call)
	isFirst := stmt == w.start || w.start.Parent() == stmt && isInit(w.start)
	if !isFirst {
		return false
	}
	end := w.run(stmt)
	for ; end == goesOn && stmt != body(r.node); stmt = stmt.Parent() {
		if inList(stmt) {
			end = w.runFrom(stmt.NextSibling())
		}
	}
	return end == leaves
}

func isInit(c cursor) bool {
	return c.ParentEdgeKind() == edge.IfStmt_Init || c.ParentEdgeKind() == edge.SwitchStmt_Init
}

// An ending says where control goes from a statement. The greater is the worse.
type ending int

const (
	leaves  ending = iota // out of the retry, for good
	goesOn                // to the next statement
	repeats               // perhaps to another pass
)

// A successWalk runs the statements after a call as if its error were nil.
type successWalk struct {
	*source
	retry retry
	start cursor // the assignment of the call's results
	err   operand
	isNil bool // err has not been assigned since
}

func (w *successWalk) runFrom(stmt cursor, ok bool) ending {
	for ; ok; stmt, ok = stmt.NextSibling() {
		if end := w.run(stmt); end != goesOn {
			return end
		}
	}
	return goesOn
}

func (w *successWalk) run(stmt cursor) ending {
	switch n := stmt.Node().(type) {
	case *ast.BlockStmt:
		return w.runFrom(stmt.FirstChild())
	case *ast.IfStmt:
		return w.runIf(stmt, n)
	case *ast.ReturnStmt:
		// A closure that returns an error is run again.
		if isLoop(w.retry.node) || len(n.Results) > 0 && w.isNilValue(n.Results[len(n.Results)-1]) {
			return leaves
		}
		return repeats
	case *ast.BranchStmt:
		if leavesLoop(stmt, w.retry.node) {
			return leaves
		}
		return repeats
	case *ast.SwitchStmt:
		// switch { case err == nil: ... }
		if clause, ok := stmt.Child(n.Body).FirstChild(); ok && n.Tag == nil &&
			(n.Init == nil || n.Init == w.start.Node()) {
			if c := clause.Node().(*ast.CaseClause); len(c.List) == 1 && len(c.Body) > 0 &&
				w.test(c.List[0]) == token.EQL {
				return w.runFrom(clause.Child(c.Body[0]), true)
			}
		}
	}
	if stmt != w.start && slices.ContainsFunc(w.mentions(w.err, spanOf(stmt)), operand.isAssigned) {
		w.isNil = false
	}
	mayRepeat := some(stmt.Preorder(), func(c cursor) bool {
		return is[*ast.BranchStmt](c) && !leavesLoop(c, w.retry.node) || is[*ast.ReturnStmt](c) && !isLoop(w.retry.node)
	})
	if mayRepeat {
		return repeats
	}
	return goesOn
}

func (w *successWalk) runIf(stmt cursor, n *ast.IfStmt) ending {
	if n.Init != nil {
		w.run(stmt.Child(n.Init))
	}
	end, test := leaves, w.test(n.Cond)
	if test != token.NEQ {
		end = w.run(stmt.Child(n.Body))
	}
	switch {
	case test == token.EQL:
		return end
	case n.Else != nil:
		return max(end, w.run(stmt.Child(n.Else)))
	}
	return max(end, goesOn)
}

// test returns EQL for a condition that holds when err is nil, NEQ for one that
// fails then, and ILLEGAL for any other.
func (w *successWalk) test(cond ast.Expr) token.Token {
	n, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	switch {
	case !ok:
	case n.Op == token.EQL || n.Op == token.NEQ:
		if w.isNilValue(n.X) && w.isNilValue(n.Y) {
			return n.Op
		}
	case n.Op == token.LOR && (w.test(n.X) == token.EQL || w.test(n.Y) == token.EQL):
		return token.EQL
	case n.Op == token.LAND && (w.test(n.X) == token.NEQ || w.test(n.Y) == token.NEQ):
		return token.NEQ
	}
	return token.ILLEGAL
}

func (w *successWalk) isNilValue(expr ast.Expr) bool {
	id, ok := expr.(*ast.Ident)
	return ok && (id.Name == "nil" || w.isNil && w.lookup(id.Name, id.Pos()) == w.err.obj)
}

// leavesLoop reports whether a break or continue ends a loop around it.
func leavesLoop(branch, loop cursor) bool {
	n := branch.Node().(*ast.BranchStmt)
	target, ok := first(branch.Enclosing(), func(c cursor) bool {
		if n.Label != nil {
			label, ok := c.Parent().Node().(*ast.LabeledStmt)
			return ok && label.Label.Name == n.Label.Name
		}
		return isLoop(c) || is[*ast.SwitchStmt](c) || is[*ast.TypeSwitchStmt](c) || is[*ast.SelectStmt](c)
	})
	return ok && target.Contains(loop) && (n.Tok == token.BREAK || n.Label != nil && target != loop)
}

// isLastPass reports whether a loop always ends after the code at c has run.
func (s *source) isLastPass(c cursor, r retry) bool {
	if !isLoop(r.node) || !body(r.node).Contains(c) {
		return false
	}
	for stmt := range c.Enclosing() {
		if stmt == r.node {
			break
		}
		if inner, _ := repeater(stmt); inner != r.node || !inList(stmt) {
			continue
		}
		for next, ok := stmt, true; ok; next, ok = next.NextSibling() {
			mayRepeat := some(next.Preorder((*ast.BranchStmt)(nil)), func(b cursor) bool {
				return !leavesLoop(b, r.node)
			})
			if mayRepeat {
				return false
			}
			if is[*ast.ReturnStmt](next) || is[*ast.BranchStmt](next) {
				return true
			}
		}
	}
	return false
}

// singlesOutErrors reports whether r may try again because of what kind of
// error the call gave. After a decline it needs a new key, or Stripe would
// replay the decline.
func (s *source) singlesOutErrors(r retry, call cursor) bool {
	err, ok := s.errorOf(call)
	return ok && s.isExamined(err, r, map[types.Object]bool{})
}

func (s *source) isExamined(err operand, r retry, seen map[types.Object]bool) bool {
	if seen[err.obj] {
		return false
	}
	seen[err.obj] = true
	var noDeclines span // the code that a decline never reaches
	for _, use := range s.mentions(err, spanOf(r.node)) {
		parent := use.expr.Parent()
		if exit, ok := s.declineExit(use, r); ok {
			noDeclines = span{exit.Node().Pos(), exit.Parent().Node().End()}
		}
		if assign, ok := single(parent, token.ASSIGN); ok && !use.isAssigned() &&
			is[*ast.Ident](parent.Child(assign.Lhs[0])) {
			// lastErr = err
			if other, _ := s.operand(parent.Child(assign.Lhs[0])); !s.isExamined(other, r, seen) {
				continue
			}
		}
		isLogged := some(use.expr.Enclosing((*ast.CallExpr)(nil)), func(c cursor) bool {
			return r.node.Contains(c) && s.isLog(c)
		})
		switch {
		case use.isAssigned(), isNilTest(parent), isLogged, is[*ast.ReturnStmt](parent):
		case noDeclines.holds(use.pos()), s.isLastPass(use.expr, r):
		default:
			return true
		}
	}
	return false
}

func isNilTest(c cursor) bool {
	test, ok := c.Node().(*ast.BinaryExpr)
	if !ok {
		return false
	}
	id, ok := test.Y.(*ast.Ident)
	return ok && id.Name == "nil"
}

// declineExit returns the statement in which err is used, if it has the form
//
//	if errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard {
//		return err
//	}
func (s *source) declineExit(err operand, r retry) (cursor, bool) {
	as, ok := err.call()
	if !ok || s.packageOf(as) != "errors" || as.Parent().ParentEdgeKind() != edge.IfStmt_Cond {
		return cursor{}, false
	}
	both, ok := as.Parent().Node().(*ast.BinaryExpr)
	if !ok || both.Op != token.LAND {
		return cursor{}, false
	}
	kind, ok := both.Y.(*ast.BinaryExpr)
	if !ok || kind.Op != token.EQL || !selects(kind.Y, "ErrorTypeCard") {
		return cursor{}, false
	}
	stmt := as.Parent().Parent()
	then, ok := stmt.Child(stmt.Node().(*ast.IfStmt).Body).FirstChild()
	if !ok || !inList(stmt) || !s.isLastPass(then, r) {
		return cursor{}, false
	}
	return stmt, true
}

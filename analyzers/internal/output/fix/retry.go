package fix

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/edge"
)

// A retry is a loop, or a closure that is handed to a retry function.
type retry struct {
	node cursor // the loop or the function literal
	stmt cursor // the statement that holds it
	span span   // from there to the end of the last attempt
}

// retry returns the retry at a site, if nothing else repeats made. To lift a
// key out of a loop over customers would charge only the first of them, so the
// loop's shape is checked here as well.
func (s *source) retry(made cursor, at site) (retry, bool) {
	node, ok := repeater(made)
	if !ok {
		return retry{}, false
	}
	stmt, ok := statement(node)
	r := retry{node: node, stmt: stmt}
	if !ok || !body(node).Contains(made) {
		return r, false
	}
	r.span = spanOf(stmt)
	if isLoop(node) {
		return r, spanOf(node).holds(at.pos) && stopsOnSuccess(node)
	}

	if outer, ok := repeater(node); spanOf(body(node)).holds(at.pos) || !runsWith(stmt, node) || ok && isLoop(outer) && stopsOnSuccess(outer) {
		return r, false // the retry is some other code than this closure's caller
	}
	if node.ParentEdgeKind() == edge.CallExpr_Args {
		return r, at.stmt == stmt
	}

	// attempt := func() error { ... }
	// return backoff.Retry(attempt, policy)
	closure, ok := s.defined(stmt)
	if !ok || node.Parent() != stmt {
		return r, false
	}
	uses := s.mentions(closure, rest(closure, r.span.end))
	r.span.end = at.stmt.Node().End()
	return r, len(uses) == 1 && at.stmt.Contains(uses[0].expr) && runsWith(stmt, uses[0].expr)
}

func body(loopOrClosure cursor) cursor {
	block, _ := loopOrClosure.LastChild()
	return block
}

// stopsOnSuccess reports whether a loop ends in a return or break, or has one
// in a branch for err == nil.
func stopsOnSuccess(loop cursor) bool {
	stops := func(list cursor) bool {
		last, ok := list.LastChild()
		if !ok {
			return false
		}
		branch, ok := last.Node().(*ast.BranchStmt)
		return ok && branch.Tok == token.BREAK || is[*ast.ReturnStmt](last)
	}
	return stops(body(loop)) || some(body(loop).Preorder((*ast.BinaryExpr)(nil)), func(c cursor) bool {
		test := c.Node().(*ast.BinaryExpr)
		if id, ok := test.Y.(*ast.Ident); !ok || id.Name != "nil" || test.Op != token.EQL {
			return false
		}
		branch, _ := first(c.Enclosing(), is[ast.Stmt])
		if stmt, ok := branch.Node().(*ast.IfStmt); ok {
			branch = branch.Child(stmt.Body)
		}
		return runsWith(body(loop), c) && stops(branch)
	})
}

// paramsVary reports whether the request may take in the loop's variables or
// the closure's parameters. Stripe refuses a key that comes back with other
// params. A context does no harm, nor does a variable that only decides, times
// a wait or is logged.
func (s *source) paramsVary(r retry) bool {
	header := span{r.node.Node().Pos(), body(r.node).Node().Pos()}
	return some(s.operands(body(r.node)), func(o operand) bool {
		if !s.isLocal(o.obj) || !header.holds(o.obj.Pos()) || o.isTested() {
			return false
		}
		if param, ok := s.declaration(o.obj).Node().(*ast.Field); ok && selects(param.Type, "Context") {
			return false
		}
		return !some(o.expr.Enclosing((*ast.CallExpr)(nil)), func(call cursor) bool {
			pkg, ok := s.importedBy(call)
			return r.node.Contains(call) && (s.isPrint(call) || ok && pkg.Path() == "time")
		})
	})
}

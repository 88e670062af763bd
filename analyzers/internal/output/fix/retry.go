package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// A retry is a loop, or a closure that is handed to a retry function.
type retry struct {
	node cursor // the loop or the function literal
	stmt cursor // the statement that holds it
	span span   // from there to the end of the last attempt
}

// retry returns the loop or closure at a site, if nothing else repeats made.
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
		return r, spanOf(node).holds(at.pos)
	}

	if spanOf(body(node)).holds(at.pos) || !runsWith(stmt, node) {
		return r, false // the retry is some other code than this closure's caller
	}
	if node.ParentEdgeKind() == edge.CallExpr_Args {
		return r, at.stmt == stmt && !s.hasHooks(node)
	}

	// attempt := func() error { ... }
	// return backoff.Retry(attempt, policy)
	closure, ok := s.defined(stmt)
	if !ok || node.Parent() != stmt {
		return r, false
	}
	uses := s.mentions(closure, rest(closure, r.span.end))
	r.span.end = at.stmt.Node().End()
	if len(uses) != 1 || uses[0].expr.ParentEdgeKind() != edge.CallExpr_Args {
		return r, false
	}
	return r, at.stmt.Contains(uses[0].expr) && runsWith(stmt, uses[0].expr) && !s.hasHooks(uses[0].expr)
}

// hasHooks reports whether a retry function may be handed code besides the
// attempt. That could change the request, or choose the errors to try again.
func (s *source) hasHooks(attempt cursor) bool {
	call := attempt.Parent()
	return slices.ContainsFunc(children(call, call.Node().(*ast.CallExpr).Args), func(arg cursor) bool {
		return arg != attempt && (some(arg.Preorder(), is[*ast.FuncLit]) || some(s.operands(arg), s.mayBeFunction))
	})
}

// mayBeFunction reports whether o, which is not called where it stands, may be a function.
func (s *source) mayBeFunction(o operand) bool {
	switch o.obj.(type) {
	case *types.Func, nil:
		return o.expr.ParentEdgeKind() != edge.CallExpr_Fun
	case *types.Var:
		_, isFunction := o.obj.Type().Underlying().(*types.Signature)
		return isFunction
	}
	return false
}

// asRetry returns a loop or closure as a retry, whatever runs it.
func asRetry(node cursor) retry { return retry{node: node, span: spanOf(node)} }

// keepsRequestsApart reports whether a key that starts to reach Stripe will
// stand for one request. In each loop or closure around the call, either the
// key is one of that pass's own, or the passes all send the same.
func (s *source) keepsRequestsApart(key, call cursor) bool {
	if !some(s.operands(key), func(o operand) bool { return s.isLocal(o.obj) }) && !s.hasEffect(key) {
		return false // every call of the function would send it
	}
	for node, ok := repeater(call); ok; node, ok = repeater(node) {
		isOwn := node.Contains(key) && (s.hasEffect(key) || some(s.operands(key), func(o operand) bool {
			return s.isLocal(o.obj) && spanOf(node).holds(o.obj.Pos()) &&
				!newProof(s, asRetry(node), call).sameOperand(o)
		}))
		if !isOwn && !s.repeatsOneRequest(asRetry(node), call) {
			return false
		}
	}
	return true
}

func body(loopOrClosure cursor) cursor {
	block, _ := loopOrClosure.LastChild()
	return block
}

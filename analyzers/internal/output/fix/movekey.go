package fix

import (
	"go/ast"
	"slices"
)

// moveKey moves a setter that comes too late:
//
//	ch, err := charge.New(params)
//	...
//	params.SetIdempotencyKey(key)
func (s *source) moveKey(from, to site, call cursor) []splice {
	// The setter's own conditions move with it.
	stmt, ok := first(from.stmt.Enclosing(), func(c cursor) bool {
		_, ok := sibling(c, to.stmt)
		return ok
	})
	if !ok {
		return nil
	}
	set, ok := s.setter(stmt)
	before, _ := sibling(stmt, to.stmt)
	across := span{before.Node().Pos(), stmt.Node().Pos()}
	if !ok || across.start >= across.end {
		return nil
	}

	// The key must go to this one request. With a second one on the same
	// params, Stripe would take that for a repeat and skip it.
	uses := s.uses(set.params, across)
	if len(uses) != 1 || !isHandedOn(uses[0], set.params) {
		return nil
	}
	taker, _ := uses[0].call()
	isDelayed := is[*ast.GoStmt](call.Parent()) || is[*ast.DeferStmt](call.Parent())
	if taker != call || !runsWith(stmt, call) || isDelayed || !s.keepsRequestsApart(set.inputs[0], call) {
		return nil
	}
	for _, use := range s.uses(set.params, rest(set.params, set.params.obj.Pos())) {
		mayRunLater := use.pos() >= across.end || !runsWith(stmt, use.expr)
		if mayRunLater && isHandedOn(use, set.params) {
			return nil
		}
	}

	m := move{to: across.start, across: across, anchor: call.Node().Pos(), call: call}
	if !s.canMove(set, m) || s.isShared(set.params) && s.hasUnknownEffect(m) {
		return nil
	}
	mayPanic := !s.isNewStruct(set.params) || len(set.params.fields) > 0 || slices.ContainsFunc(set.inputs, s.mayPanic)
	if mayPanic && s.mayProtect(m) {
		return nil
	}
	return s.moveLines(stmt, before, s.linesAbove(before))
}

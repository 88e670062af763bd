package fix

import (
	"go/ast"
	"go/token"
	"slices"
)

// keepKey mends an assignment that erases the key:
//
//	params.SetIdempotencyKey(key)
//	params.Params = stripe.Params{Context: ctx}
//
// It moves the setter below the assignment, or else copies the key into the
// literal.
func (s *source) keepKey(from site, call cursor) []splice {
	assign, ok := single(from.stmt, token.ASSIGN)
	if !ok || !selects(assign.Lhs[0], "Params") {
		return nil
	}
	params, ok := s.owner(from.stmt.Child(assign.Lhs[0]))
	if !ok || !s.sendsOneRequest(params, from.stmt) {
		return nil
	}
	keyed, ok := s.lastKeyed(params, from.stmt)
	if !ok || setsKey(from.stmt) {
		return nil
	}
	if key, _ := first(keyed.Preorder(), isKey); !s.keepsRequestsApart(key, call) {
		return nil
	}
	// A request made in between has spent the key, and its erasure is meant.
	across := span{keyed.Node().End(), assign.End()}
	uses := s.uses(params, across)
	if slices.ContainsFunc(uses, func(o operand) bool {
		return isHandedOn(o, params) || o.isAssigned() && o.covers(params)
	}) {
		return nil
	}

	if set, ok := s.setter(keyed); ok && keyed.Parent() == from.stmt.Parent() && !s.branches(across) {
		readsKey := slices.ContainsFunc(s.mentions(params, across), func(o operand) bool {
			return slices.Contains(o.fields, keyField)
		})
		m := move{to: assign.Pos(), across: across, anchor: assign.Pos()}
		mayChange := slices.ContainsFunc(set.inputs, s.mayPanic) &&
			s.hasUnknownEffect(move{across: span{across.start, assign.Pos()}})
		if !readsKey && !mayChange && s.canMove(set, m) {
			if splices := s.moveLines(keyed, from.stmt, s.nextLine(assign.End())); splices != nil {
				return splices
			}
		}
	}
	literal, ok := assign.Rhs[0].(*ast.CompositeLit)
	if !ok {
		return nil
	}
	return s.addField(literal, keyField+": "+s.code(assign.Lhs[0])+"."+keyField)
}

// lastKeyed returns the last statement before stmt that gives params a key,
// unless a loop or closure around stmt would make several requests share it.
func (s *source) lastKeyed(params operand, stmt cursor) (cursor, bool) {
	for outer := range stmt.Enclosing() {
		if outer != stmt && (isLoop(outer) || is[*ast.FuncLit](outer)) {
			break
		}
		for c, ok := outer.PrevSibling(); ok; c, ok = c.PrevSibling() {
			if _, listed := sibling(outer, c); listed && is[ast.Stmt](c) && setsKey(c) &&
				len(s.mentions(params, spanOf(c))) > 0 {
				return c, !slices.ContainsFunc(s.uses(params, spanOf(c)), func(o operand) bool {
					return isHandedOn(o, params)
				})
			}
		}
	}
	return cursor{}, false
}

func setsKey(c cursor) bool { return some(c.Preorder(), isKey) }

// sendsOneRequest reports whether, after stmt, params are handed on just once.
// That may be in a loop, which is a retry if the loop leaves them unchanged.
func (s *source) sendsOneRequest(params operand, stmt cursor) bool {
	requests := 0
	for _, use := range s.uses(params, rest(params, stmt.Node().End())) {
		if isHandedOn(use, params) {
			requests++
		} else if !runsWith(stmt, use.expr) {
			return false
		}
	}
	return requests == 1
}

// branches reports whether control can leave the code in a span early.
func (s *source) branches(within span) bool {
	return some(s.root.Preorder((*ast.ReturnStmt)(nil), (*ast.BranchStmt)(nil)), func(c cursor) bool {
		return within.holds(c.Node().Pos())
	})
}

// addField adds a field at the end of a struct literal.
func (s *source) addField(literal *ast.CompositeLit, field string) []splice {
	if len(literal.Elts) == 0 {
		return []splice{s.insert(literal.Lbrace+1, field)}
	}
	last, ok := literal.Elts[len(literal.Elts)-1].(*ast.KeyValueExpr)
	if !ok {
		return nil
	}
	if s.startsLine(literal.Rbrace) {
		line := s.indent(literal.Rbrace) + "\t" + field + "," + s.lineBreak(literal.Lbrace)
		return []splice{s.insert(s.lineStart(literal.Rbrace), line)}
	}
	return []splice{s.insert(last.End(), ", "+field)}
}

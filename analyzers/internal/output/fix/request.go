package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// repeatsOneRequest reports whether the passes of r may share a key. Stripe
// refuses a key that comes back with other params, and answers one that comes
// back with the same from memory. So every pass must send the same request, and
// only because the last one's outcome is in doubt.
func (s *source) repeatsOneRequest(r retry, call cursor) bool {
	inner, _ := repeater(call)
	if inner != r.node || !body(r.node).Contains(call) {
		return false
	}
	p := newProof(s, r, call)
	isSame := p.sameValue(call) && !(p.exposed && p.hasHiddenWrite())
	return isSame && s.endsOnSuccess(r, call) && !s.singlesOutErrors(r, call)
}

// A proof shows that a value is the same on every pass of a retry, by following
// it back through the variables that it is made from.
type proof struct {
	*source
	retry retry
	call  cursor

	seen   map[types.Object]bool // the variables of the retry's body that have been followed
	judged map[cursor]bool       // the calls and assignment targets that are known to change nothing between passes
	// exposed says that the value reads memory which code could change without
	// naming it: a field, a global, or a variable whose address is taken.
	exposed bool
}

func newProof(s *source, r retry, call cursor) *proof {
	return &proof{source: s, retry: r, call: call, seen: map[types.Object]bool{}, judged: map[cursor]bool{call: true}}
}

// sameValue judges expr but for any key or context in it. The Stripe call counts
// as its receiver and arguments.
func (p *proof) sameValue(expr cursor) bool {
	same := true
	expr.Inspect(nil, func(c cursor) bool {
		if !same || c != expr && (isKey(c) || p.isContext(c)) {
			return false
		}
		switch n := c.Node().(type) {
		case *ast.CallExpr:
			same = c == p.call || p.isPure(c)
		case *ast.UnaryExpr:
			same = n.Op != token.ARROW
		case *ast.FuncLit:
			same = false
		case *ast.Ident:
			if o, ok := p.operand(c); ok {
				same = p.sameOperand(o)
			}
		}
		return same
	})
	return same
}

func (p *proof) sameOperand(o operand) bool {
	switch obj := o.obj.(type) {
	case *types.Var, nil:
	case *types.PkgName:
		mayBeVariable := !o.method && obj.Imported().Name() != "stripe"
		p.exposed = p.exposed || mayBeVariable
		return true
	default:
		return true
	}
	switch {
	case !p.isLocal(o.obj) || !spanOf(p.retry.node).holds(o.obj.Pos()):
		return p.isLeftAlone(o)
	case spanOf(body(p.retry.node)).holds(o.obj.Pos()):
		return p.isBuiltAlike(o)
	}
	return false // a variable of the loop, or a parameter of the closure
}

// isLeftAlone reports whether no pass assigns o, which outlives the passes.
func (p *proof) isLeftAlone(o operand) bool {
	isPrivate := p.isLocal(o.obj) && len(o.fields) == 0 && p.isScalar(o) && !p.isShared(o) && !p.isEverAddressed(o)
	p.exposed = p.exposed || !isPrivate
	for _, other := range p.mentions(o, p.retry.span) {
		switch {
		case setsKeyOrContext(other):
			p.judged[written(other)] = true
		case other.overlaps(o) && other.isAssigned() && !p.isLastPass(other.expr, p.retry):
			return false
		}
	}
	return true
}

// isBuiltAlike reports whether each pass gives the same value to o, which it
// declares anew.
func (p *proof) isBuiltAlike(o operand) bool {
	if p.seen[o.obj] {
		return true
	}
	p.seen[o.obj] = true
	if decl := p.declaration(o.obj); decl.ParentEdgeKind() == edge.TypeSwitchStmt_Assign || is[*ast.Field](decl) {
		return false // its value comes from no assignment
	}
	for _, use := range p.mentions(o, spanOf(body(p.retry.node))) {
		switch call, isArgument := use.call(); {
		case setsKeyOrContext(use):
			p.judged[written(use)] = true
		case use.isAssigned(), use.method && slices.Contains(paramsSetters, methodName(use)):
			if !p.isSameWrite(use) {
				return false
			}
			p.judged[written(use)] = true
		case isArgument && call == p.call:
		case use.isAddressed() || !p.isScalar(use):
			p.exposed = true // it may now have another name
		}
	}
	p.exposed = p.exposed || p.isShared(o)
	return true
}

// paramsSetters are the methods with which stripe-go fills in params.
var paramsSetters = []string{"AddMetadata", "AddExpand", "AddExtra", "SetSource", "SetStripeAccount"}

// isSameWrite reports whether a write to a variable of the retry's body happens
// on every pass or on none, with the same value, and stays within that pass.
func (p *proof) isSameWrite(target operand) bool {
	stmt := target.expr.Parent()
	var values []cursor
	switch n := stmt.Node().(type) {
	case *ast.AssignStmt:
		if n.Tok != token.ASSIGN && n.Tok != token.DEFINE {
			return false
		}
		values = children(stmt, n.Rhs)
	case *ast.ValueSpec:
		values = children(stmt, n.Values)
	case *ast.CallExpr:
		values = children(stmt, n.Args)
	case *ast.RangeStmt:
		values = []cursor{stmt.Child(n.X)}
	default:
		return false
	}
	if !is[*ast.Ident](target.expr) {
		// Anything deeper than a field of a new struct may be shared with the next pass.
		isOwnField := is[*ast.SelectorExpr](target.expr) && len(withoutParams(target.fields)) <= 1
		if !isOwnField || !p.isNewStruct(target) || target.pos() > p.call.Node().Pos() {
			return false
		}
	}
	return !slices.ContainsFunc(values, func(c cursor) bool { return !p.sameValue(c) }) && p.sameConditions(stmt)
}

// sameConditions reports whether stmt runs alike on all passes that reach the call.
func (p *proof) sameConditions(stmt cursor) bool {
	for outer := range stmt.Enclosing() {
		if outer.Contains(p.call) {
			break
		}
		switch n := outer.Node().(type) {
		case *ast.IfStmt:
			if !p.sameValue(outer.Child(n.Cond)) {
				return false
			}
		case *ast.RangeStmt:
			if !p.sameValue(outer.Child(n.X)) || some(outer.Preorder(), is[*ast.BranchStmt]) {
				return false
			}
		case *ast.ForStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt, *ast.FuncLit, *ast.GoStmt:
			return false
		}
	}
	return true
}

// hasHiddenWrite reports whether something between two calls could change
// memory that it does not name.
func (p *proof) hasHiddenWrite() bool {
	found := false
	p.retry.node.Inspect(nil, func(c cursor) bool {
		if isKey(c) {
			return false // what makes it is judged where it is moved
		}
		found = found || !p.judged[c] && p.mayWriteUnseen(c) && !p.isLastPass(c, p.retry)
		return !found
	})
	return found
}

// setsKeyOrContext reports whether o sets a part of params that Stripe does not compare.
func setsKeyOrContext(o operand) bool {
	if o.method {
		return methodName(o) == keyMethod
	}
	fields := withoutParams(o.fields)
	return o.isAssigned() && len(fields) == 1 && (fields[0] == keyField || fields[0] == "Context")
}

// withoutParams leaves out the name of the embedded stripe.Params.
func withoutParams(fields []string) []string {
	if len(fields) > 1 && fields[0] == "Params" {
		return fields[1:]
	}
	return fields
}

// written returns the call of o's method, or else o as the target of an assignment.
func written(o operand) cursor {
	if o.method {
		return o.expr.Parent()
	}
	return o.expr
}

// isContext reports whether an expression is a context, which is not sent.
func (s *source) isContext(c cursor) bool {
	if c.ParentEdgeKind() == edge.KeyValueExpr_Value {
		if name, ok := c.Parent().Node().(*ast.KeyValueExpr).Key.(*ast.Ident); ok && name.Name == "Context" {
			return true
		}
	}
	id, ok := c.Node().(*ast.Ident)
	if !ok || c.ParentEdgeKind() != edge.CallExpr_Args || c.Parent().Node().(*ast.CallExpr).Args[0] != id {
		return false
	}
	// Only the SDK's own first argument: a formula could read a value from it.
	return !s.isPure(c.Parent()) && s.isFromContext(id)
}

// isFromContext reports whether a local variable is declared as a
// context.Context, or as a result of that package.
func (s *source) isFromContext(id *ast.Ident) bool {
	obj := s.lookup(id.Name, id.Pos())
	if !s.isLocal(obj) {
		return false
	}
	decl := s.declaration(obj)
	if param, ok := decl.Node().(*ast.Field); ok {
		return selects(param.Type, "Context")
	}
	value, _ := decl.LastChild()
	return is[*ast.CallExpr](value) && s.packageOf(value) == "context"
}

// isNewStruct reports whether o's variable is declared as a struct, or as a
// pointer to a new one, and never assigned again.
func (s *source) isNewStruct(o operand) bool {
	if !s.isLocal(o.obj) {
		return false
	}
	isReassigned := slices.ContainsFunc(s.mentions(o, rest(o, o.obj.Pos()+1)), func(other operand) bool {
		return len(other.fields) == 0 && other.isAssigned()
	})
	decl := s.declaration(o.obj)
	if _, isSingle := single(decl, token.DEFINE); isReassigned || !isSingle && !is[*ast.ValueSpec](decl) {
		return false
	}
	value, _ := decl.LastChild()
	switch n := value.Node().(type) {
	case *ast.UnaryExpr:
		return is[*ast.CompositeLit](value.Child(n.X))
	case *ast.CompositeLit:
		return true
	}
	return value.ParentEdgeKind() == edge.ValueSpec_Type && is[*ast.SelectorExpr](value)
}

func (s *source) isEverAddressed(o operand) bool {
	return slices.ContainsFunc(s.mentions(o, rest(o, o.obj.Pos())), operand.isAddressed)
}

func children(parent cursor, exprs []ast.Expr) []cursor {
	var all []cursor
	for _, expr := range exprs {
		all = append(all, parent.Child(expr))
	}
	return all
}

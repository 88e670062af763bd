package extract

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// instruction translates one SSA instruction into none, one or two.
func (t *translator) instruction(instr ssa.Instruction) {
	pos := t.position(instr.Pos())
	switch instr := instr.(type) {
	case ssa.CallInstruction:
		t.call(instr)
	case *ssa.Store:
		stored := t.constrained(instr.Val, declaredType(instr.Addr), pos)
		t.emit(digest.Instr{Op: digest.Store, Pos: pos}, nil, instr.Addr, stored)
	case *ssa.MapUpdate:
		entry := t.emit(digest.Instr{Op: digest.Element, Pos: pos}, instr.Value.Type(), instr.Map, instr.Key)
		t.emit(digest.Instr{Op: digest.Store, Args: []digest.Ref{entry}, Pos: pos}, nil, instr.Value)
	case *ssa.Send:
		t.emit(digest.Instr{Op: digest.Send, Pos: pos}, nil, instr.Chan, instr.X)
	case *ssa.If:
		t.emit(digest.Instr{Op: digest.If}, nil, instr.Cond)
	case *ssa.Return:
		results := make([]ssa.Value, len(instr.Results))
		for i, result := range instr.Results {
			results[i] = t.named(result, pos)
		}
		t.emit(digest.Instr{Op: digest.Return, Pos: pos}, nil, results...)
	case *ssa.RunDefers:
		t.emit(digest.Instr{Op: digest.Unwind}, nil)
	case *ssa.Select:
		t.selectCases(instr)
	case *ssa.Extract:
		t.component(instr)
	case ssa.Value:
		if same := t.unchanged(instr); same != nil {
			t.aliases[instr] = same
		} else {
			t.refs[instr] = t.value(instr, pos)
		}
	}
}

// named keeps the conversion of a function to a named type, which unchanged drops.
// An injection container goes by the types of a constructor's results.
func (t *translator) named(v ssa.Value, pos digest.Pos) ssa.Value {
	if _, converted := v.(*ssa.ChangeType); !converted || classOf(v.Type()) != digest.Function {
		return v
	}
	same := new(ssa.ChangeType) // only a key for refs
	t.refs[same] = t.emit(digest.Instr{Op: digest.Same, Pos: pos}, v.Type(), v)
	return same
}

// declaredType returns the type that a field has in its generic declaration, or
// nil if addr is no field.
func declaredType(addr ssa.Value) types.Type {
	if field, ok := addr.(*ssa.FieldAddr); ok {
		if fields, ok := deref(field.X.Type()).Underlying().(*types.Struct); ok {
			return fields.Field(field.Field).Origin().Type()
		}
	}
	return nil
}

// unchanged returns the operand that v is, as far as linking can tell, or nil.
func (t *translator) unchanged(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.UnOp:
		if variable, ok := v.X.(*ssa.Alloc); ok && t.skipped[variable] { // see simplify
			return variable
		}
	case *ssa.Convert:
		return v.X
	case *ssa.MultiConvert:
		return v.X
	case *ssa.SliceToArrayPointer:
		return v.X
	case *ssa.Range:
		return v.X
	case *ssa.ChangeType:
		if classOf(deref(v.Type())) != digest.Struct && !types.IsInterface(v.Type()) {
			return v.X
		}
	}
	return nil
}

// first returns the type of a value, or of the first of a (value, ok) pair.
func first(t types.Type) types.Type {
	if tuple, ok := t.(*types.Tuple); ok {
		return tuple.At(0).Type()
	}
	return t
}

func (t *translator) value(v ssa.Value, pos digest.Pos) digest.Ref {
	emit := func(op digest.Op, flags digest.Flags, args ...ssa.Value) digest.Ref {
		typ := first(v.Type())
		if op.IsAddress() {
			typ = deref(typ)
		}
		return t.emit(digest.Instr{Op: op, Flags: flags, Pos: pos}, typ, args...)
	}
	switch v := v.(type) {
	case *ssa.Alloc:
		instr := digest.Instr{
			Op: digest.Alloc, Symbol: t.intern(string(t.cells[v])), Text: t.intern(v.Comment), Pos: pos,
		}
		return t.emit(instr, deref(v.Type()))
	case *ssa.MakeMap, *ssa.MakeChan:
		return emit(digest.Make, 0)
	case *ssa.MakeSlice:
		return emit(digest.Make, flagIf(isZero(v.Len), digest.Zero))
	case *ssa.MakeClosure:
		return t.emit(t.closure(v.Fn.(*ssa.Function), v.Bindings, pos), v.Type(), v.Bindings...)
	case *ssa.FieldAddr:
		return t.field(v.X, v.Field, deref(v.Type()), pos)
	case *ssa.Field:
		return t.load(t.field(v.X, v.Field, v.Type(), pos), v.Type(), pos)
	case *ssa.IndexAddr:
		return emit(digest.Element, 0, v.X, v.Index)
	case *ssa.Index:
		return t.element(v.X, v.Index, v.Type(), pos)
	case *ssa.Lookup:
		return t.element(v.X, v.Index, first(v.Type()), pos)
	case *ssa.Slice:
		if alloc, ok := v.X.(*ssa.Alloc); ok && alloc.Comment == "varargs" {
			var values []ssa.Value
			for _, store := range variadicStores(alloc) {
				values = append(values, store.Val)
			}
			return emit(digest.List, 0, values...)
		}
		if isEmptySlice(v) {
			return emit(digest.Make, digest.Zero)
		}
		part := emit(digest.Same, flagIf(v.Low != nil || v.High != nil, digest.Partial), v.X)
		if end, ok := v.High.(*ssa.Const); ok {
			t.out.Instrs[part].Index = int32(end.Int64())
		}
		return part
	case *ssa.ChangeType:
		if types.IsInterface(v.Type()) { // to or from a type parameter
			return emit(digest.Same, 0, v.X)
		}
		return emit(digest.Same, digest.Retyped, v.X)
	case *ssa.ChangeInterface:
		t.converted(v.X.Type(), v.Type())
		return emit(digest.Same, 0, v.X)
	case *ssa.TypeAssert:
		return emit(digest.Same, 0, v.X)
	case *ssa.MakeInterface:
		return t.box(v, pos)
	case *ssa.Phi:
		return t.emit(digest.Instr{Op: digest.Phi, Text: t.intern(v.Comment), Pos: pos}, v.Type(), v.Edges...)
	case *ssa.Next:
		return t.emit(digest.Instr{Op: digest.Next, Pos: t.position(v.Iter.Pos())}, nil, v.Iter)
	case *ssa.BinOp:
		if chosen, ok := t.chosenCase(v); ok {
			return t.emit(digest.Instr{Op: digest.Select, Args: []digest.Ref{chosen}}, v.Type())
		}
		return t.emit(digest.Instr{Op: digest.Compute, Text: t.intern(v.Op.String()), Pos: pos}, v.Type(), v.X, v.Y)
	case *ssa.UnOp:
		switch v.Op {
		case token.MUL:
			return emit(digest.Load, 0, v.X)
		case token.ARROW:
			return t.receive(v.X, first(v.Type()), 0, pos)
		}
		return t.emit(digest.Instr{Op: digest.Compute, Text: t.intern(v.Op.String()), Pos: pos}, v.Type(), v.X)
	}
	return emit(digest.Opaque, 0)
}

func flagIf(condition bool, flag digest.Flags) digest.Flags {
	if condition {
		return flag
	}
	return 0
}

func (t *translator) field(of ssa.Value, index int, typ types.Type, pos digest.Pos) digest.Ref {
	symbol := fieldSymbol(of.Type(), index)
	flags := flagIf(unencoded(of.Type(), index), digest.Unencoded)
	field := digest.Instr{
		Op: digest.Field, Flags: flags, Index: int32(index), Symbol: t.intern(string(symbol)), Pos: pos,
	}
	return t.emit(field, typ, of)
}

func (t *translator) element(of, key ssa.Value, typ types.Type, pos digest.Pos) digest.Ref {
	return t.load(t.emit(digest.Instr{Op: digest.Element, Pos: pos}, typ, of, key), typ, pos)
}

func (t *translator) load(addr digest.Ref, typ types.Type, pos digest.Pos) digest.Ref {
	return t.emit(digest.Instr{Op: digest.Load, Args: []digest.Ref{addr}, Pos: pos}, typ)
}

func (t *translator) box(v *ssa.MakeInterface, pos digest.Pos) digest.Ref {
	from := v.X.Type()
	if types.IsInterface(from) { // a type parameter, whose type argument is what matters
		t.converted(from, v.Type())
		return t.emit(digest.Instr{Op: digest.Same, Pos: pos}, v.Type(), v.X)
	}
	instr := digest.Instr{Op: digest.Box, Symbol: t.intern(string(typeSymbol(deref(from)))), Pos: pos}
	if to, ok := v.Type().Underlying().(*types.Interface); ok && to.NumMethods() == 0 {
		instr.Flags = digest.Anything | flagIf(printsAddress(from), digest.Address)
	}
	t.converted(from, v.Type())
	return t.emit(instr, v.Type(), v.X)
}

func (t *translator) receive(channel ssa.Value, elem types.Type, flags digest.Flags, pos digest.Pos) digest.Ref {
	fields, ok := elem.Underlying().(*types.Struct)
	flags |= flagIf(ok && fields.NumFields() == 0, digest.Signal)
	return t.emit(digest.Instr{Op: digest.Receive, Flags: flags, Pos: pos}, elem, channel)
}

// selectCases emits each case of a select as a Receive or Send that is Chosen.
func (t *translator) selectCases(sel *ssa.Select) {
	results, next := sel.Type().(*types.Tuple), 2 // after the index and ok
	for _, state := range sel.States {
		pos := t.position(state.Pos)
		if state.Dir == types.SendOnly {
			send := digest.Instr{Op: digest.Send, Flags: digest.Chosen, Pos: pos}
			t.cases[sel] = append(t.cases[sel], t.emit(send, nil, state.Chan, state.Send))
			continue
		}
		t.cases[sel] = append(t.cases[sel], t.receive(state.Chan, results.At(next).Type(), digest.Chosen, pos))
		next++
	}
}

// chosenCase recognises SSA's test of which case a select took: index == n.
func (t *translator) chosenCase(test *ssa.BinOp) (digest.Ref, bool) {
	if index, ok := test.X.(*ssa.Extract); ok && index.Index == 0 {
		if sel, ok := index.Tuple.(*ssa.Select); ok && len(t.cases[sel]) > 0 {
			return t.cases[sel][test.Y.(*ssa.Const).Int64()], true
		}
	}
	return 0, false
}

// component translates the choice of one value out of a tuple.
func (t *translator) component(v *ssa.Extract) {
	result := digest.Instr{Op: digest.Result, Index: int32(v.Index)}
	switch tuple := v.Tuple.(type) {
	case *ssa.Select:
		var receives []digest.Ref
		for _, ref := range t.cases[tuple] {
			if t.out.Instrs[ref].Op == digest.Receive {
				receives = append(receives, ref)
			}
		}
		switch {
		case v.Index == 0 || len(receives) == 0:
		case v.Index == 1:
			result.Args = receives[:1]
			t.refs[v] = t.emit(result, v.Type())
		default:
			t.refs[v] = receives[v.Index-2]
		}
		return
	case *ssa.Next:
		if v.Index == 2 {
			t.refs[v] = t.element(tuple.Iter, tuple, v.Type(), t.position(tuple.Iter.Pos()))
			return
		}
	case *ssa.Call:
	default:
		if v.Index == 0 {
			t.aliases[v] = tuple
			return
		}
	}
	t.refs[v] = t.emit(result, v.Type(), v.Tuple)
}

package extract

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func (t *translator) call(site ssa.CallInstruction) {
	call := site.Common()
	instr := digest.Instr{Op: digest.Apply, Pos: t.position(call.Pos())}
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		t.builtin(builtin.Name(), site, instr.Pos)
		return
	}
	args := append([]ssa.Value{call.Value}, call.Args...)
	if call.IsInvoke() {
		instr.Op = digest.Invoke
		instr.Symbol = t.intern(string(t.methodSymbol(call.Method)))
		instr.Text = t.intern(signature(call.Method.Signature()))
		t.calledInterface(call.Value.Type())
	} else if fn, ok := call.Value.(*ssa.Function); ok && fn.Object() != nil && !isWrapper(fn) {
		instr.Op, args = digest.Call, call.Args
		instr.Symbol = t.intern(string(t.funcSymbol(fn)))
		instr.Flags = flagIf(fn.Signature.Recv() != nil, digest.OnReceiver)
	} else if ok && isWrapper(fn) { // a method expression, which has no place of its own
		args[0] = new(ssa.MakeClosure) // only a key for refs
		t.refs[args[0]] = t.emit(t.closure(fn, nil, instr.Pos), fn.Type())
	}

	var typ types.Type
	switch site := site.(type) {
	case *ssa.Go:
		instr.Flags |= digest.Go
	case *ssa.Defer:
		instr.Flags |= digest.Deferred
	case *ssa.Call:
		typ = site.Type()
		results := call.Signature().Results()
		if last := results.Len() - 1; last >= 0 && classOf(results.At(last).Type()) == digest.Error {
			instr.Flags |= digest.Fallible
			instr.Index = int32(last)
		}
	}
	if fn := call.StaticCallee(); instr.Op == digest.Call && fn.Origin() != nil {
		args = slices.Clone(args)
		params := fn.Origin().Signature.Params()
		for i, arg := range args[len(args)-params.Len():] {
			args[len(args)-params.Len()+i] = t.constrained(arg, params.At(i).Type(), instr.Pos)
		}
	}
	ref := t.emit(instr, typ, args...)
	if value := site.Value(); value != nil {
		t.refs[value] = ref
	}
}

func (t *translator) builtin(name string, site ssa.CallInstruction, pos digest.Pos) {
	value, args := site.Value(), site.Common().Args
	if value == nil {
		return
	}
	switch name {
	case "append":
		t.refs[value] = t.emit(digest.Instr{Op: digest.Append, Pos: pos}, value.Type(), args...)
	case "len", "min", "max":
		t.refs[value] = t.emit(digest.Instr{Op: digest.Compute, Text: t.intern(name), Pos: pos}, value.Type(), args...)
	case "copy": // dst[i] = src[i]
		index := t.emit(digest.Instr{Op: digest.Opaque}, value.Type())
		var elements [2]digest.Ref
		for i, list := range args {
			elements[i] = t.emit(digest.Instr{Op: digest.Element, Pos: pos}, list.Type(), list)
			t.out.Instrs[elements[i]].Args = append(t.out.Instrs[elements[i]].Args, index)
		}
		t.emit(digest.Instr{Op: digest.Store, Args: elements[:], Pos: pos}, nil)
	case "delete":
		t.emit(digest.Instr{Op: digest.Delete, Pos: pos}, nil, args...)
	case "recover":
		t.refs[value] = t.emit(digest.Instr{Op: digest.Recover, Pos: pos}, value.Type())
	case "ssa:wrapnilchk":
		t.aliases[value] = args[0]
	}
}

// constrained returns v as generic code sees it in a variable that is declared
// with a type parameter: like an interface value, since it calls v's methods
// through the constraint.
func (t *translator) constrained(v ssa.Value, declared types.Type, pos digest.Pos) ssa.Value {
	param, ok := declared.(*types.TypeParam)
	if !ok || types.IsInterface(v.Type()) || param.Underlying().(*types.Interface).NumMethods() == 0 {
		return v
	}
	boxed := new(ssa.MakeInterface) // only a key for refs
	box := digest.Instr{Op: digest.Box, Symbol: t.intern(string(typeSymbol(deref(v.Type())))), Pos: pos}
	t.refs[boxed] = t.emit(box, param, v)
	return boxed
}

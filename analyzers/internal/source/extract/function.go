package extract

import (
	"go/constant"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A translator turns one SSA function into a digest.Func.
type translator struct {
	*extractor
	fn  *ssa.Function
	out *digest.Func

	refs     map[ssa.Value]digest.Ref
	aliases  map[ssa.Value]ssa.Value // values that need no instruction of their own
	skipped  map[ssa.Instruction]bool
	operands []operand
	cells    map[ssa.Value]digest.Symbol // the captured variables that are assigned
	cases    map[*ssa.Select][]digest.Ref
	wrappers int
}

// An operand is an argument whose Ref may not exist until its block is translated.
type operand struct {
	instr digest.Ref
	index int
	value ssa.Value
}

// function digests fn and its closures. cells names fn's free variables.
func (x *extractor) function(fn *ssa.Function, symbol digest.Symbol, cells []digest.Symbol) *digest.Func {
	t := &translator{
		extractor: x,
		fn:        fn,
		out: &digest.Func{
			Symbol:  symbol,
			Pos:     x.position(fn.Pos()),
			Method:  fn.Signature.Recv() != nil,
			Closure: fn.Parent() != nil,
		},
		refs:    map[ssa.Value]digest.Ref{},
		aliases: map[ssa.Value]ssa.Value{},
		skipped: map[ssa.Instruction]bool{},
		cells:   map[ssa.Value]digest.Symbol{},
		cases:   map[*ssa.Select][]digest.Ref{},
	}
	x.out.Funcs = append(x.out.Funcs, t.out)

	for i, param := range fn.Params {
		t.refs[param] = t.emit(digest.Instr{
			Op: digest.Param, Index: int32(i), Text: x.intern(param.Name()), Pos: x.position(param.Pos()),
		}, param.Type())
	}
	for i, free := range fn.FreeVars {
		instr, held := digest.Instr{Op: digest.Free, Index: int32(i), Text: x.intern(free.Name())}, free.Type()
		if fn.Parent() != nil { // a method value captures its receiver by value
			held = deref(held)
			t.cells[free] = cells[i]
			instr.Symbol = x.intern(string(cells[i]))
		}
		t.refs[free] = t.emit(instr, held)
	}
	t.simplify()
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if !t.skipped[instr] {
				t.instruction(instr)
			}
		}
		t.out.Blocks = append(t.out.Blocks, digest.Block{
			End:   digest.Ref(len(t.out.Instrs)),
			Preds: indexes(block.Preds),
			Succs: indexes(block.Succs),
		})
	}
	for _, op := range t.operands {
		ref := t.ref(op.value)
		t.out.Instrs[op.instr].Args[op.index] = ref
	}
	return t.out
}

func indexes(blocks []*ssa.BasicBlock) []int32 {
	var list []int32
	for _, block := range blocks {
		list = append(list, int32(block.Index))
	}
	return list
}

// emit appends instr, which yields a value of type typ if that is not nil.
func (t *translator) emit(instr digest.Instr, typ types.Type, args ...ssa.Value) digest.Ref {
	ref := digest.Ref(len(t.out.Instrs))
	if typ != nil {
		s := t.shape(typ)
		instr.Class, instr.Type = s.class, t.intern(string(s.name))
		instr.Flags |= s.flags
	}
	for _, arg := range args {
		t.operands = append(t.operands, operand{ref, len(instr.Args), arg})
		instr.Args = append(instr.Args, 0)
	}
	t.out.Instrs = append(t.out.Instrs, instr)
	return ref
}

// ref returns the instruction for v. Operands that are no instruction in SSA
// are appended here, after the last block.
func (t *translator) ref(v ssa.Value) digest.Ref {
	for t.aliases[v] != nil {
		v = t.aliases[v]
	}
	ref, ok := t.refs[v]
	if ok {
		return ref
	}
	switch v := v.(type) {
	case *ssa.Const:
		ref = t.emit(t.constant(v), v.Type())
	case *ssa.Global:
		symbol := digest.NewSymbol(pathOf(v.Object()), "", v.Name())
		ref = t.emit(digest.Instr{Op: digest.Global, Symbol: t.intern(string(symbol))}, deref(v.Type()))
	case *ssa.Function:
		ref = t.emit(t.closure(v, nil, t.out.Pos), v.Type())
	default:
		ref = t.emit(digest.Instr{Op: digest.Opaque}, nil)
	}
	t.refs[v] = ref
	return ref
}

func (t *translator) constant(c *ssa.Const) digest.Instr {
	text := ""
	switch {
	case c.Value == nil:
	case c.Value.Kind() == constant.String:
		text = constant.StringVal(c.Value)
	default:
		text = c.Value.ExactString()
	}
	instr := digest.Instr{Op: digest.Const, Text: t.intern(text)}
	if text == "" || c.Value.Kind() != constant.String && (text == "0" || text == "false") {
		instr.Flags = digest.Zero
	}
	return instr
}

// closure returns the instruction for fn as a value, and digests fn if it is a
// function literal or a wrapper.
func (t *translator) closure(fn *ssa.Function, bindings []ssa.Value, pos digest.Pos) digest.Instr {
	var symbol digest.Symbol
	switch {
	case fn.Parent() != nil:
		symbol = t.out.Symbol + digest.Symbol(fn.Name()[len(fn.Parent().Name()):])
		cells := make([]digest.Symbol, len(bindings))
		for i, binding := range bindings {
			cells[i] = t.cells[binding]
		}
		pos = t.function(fn, symbol, cells).Pos
	case isWrapper(fn):
		t.wrappers++
		symbol = t.out.Symbol + "$" + digest.Symbol(fn.Object().Name()+strconv.Itoa(t.wrappers))
		wrapper := t.function(fn, symbol, nil)
		wrapper.Synthetic, wrapper.Pos = true, pos
		for i := range wrapper.Instrs {
			wrapper.Instrs[i].Pos = pos
		}
	default:
		symbol = t.funcSymbol(fn)
	}
	return digest.Instr{Op: digest.Closure, Symbol: t.intern(string(symbol)), Pos: pos}
}

// isWrapper reports whether SSA made fn for a method value or method expression.
func isWrapper(fn *ssa.Function) bool {
	obj, ok := fn.Object().(*types.Func)
	return ok && obj.Signature().Recv() != nil && fn.Signature.Recv() == nil && len(fn.Blocks) > 0
}

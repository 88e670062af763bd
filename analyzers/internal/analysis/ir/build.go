package ir

import (
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Alias is a value of some function, which synthetic code reads through a
// package-level variable.
type Alias struct {
	Value Instr
	Call  *Chain // the one call of Value's function that is meant, or nil for all
}

// A Chain is one call of a function, made in one call of its caller, and so on. nil
// stands for every call.
type Chain struct {
	*Edge
	Outer *Chain
}

// Alias returns the value that a synthetic variable stands for.
func (p *Program) Alias(variable digest.Symbol) (Alias, bool) {
	alias, ok := p.aliases[variable]
	return alias, ok
}

// Chain returns the one pointer for the call e in the chain outer.
func (p *Program) Chain(e *Edge, outer *Chain) *Chain {
	key := Chain{e, outer}
	if p.chains[key] == nil {
		p.chains[key] = &key
	}
	return p.chains[key]
}

// Inject notes that a call of an injection container gives v, which is its result
// or what an argument points to, the value of a synthetic variable.
func (p *Program) Inject(call, v Instr, variable digest.Symbol) {
	p.injected[[2]Instr{call, v}] = variable
}

// Injected returns that variable, or "".
func (p *Program) Injected(call, v Instr) digest.Symbol { return p.injected[[2]Instr{call, v}] }

// A Builder writes a synthetic function: code that the compiler or a library
// runs between the user's functions, and that has no source.
type Builder struct {
	program *Program
	pkg     *digest.Package
	body    *digest.Func
}

// A Shape is what an instruction's value looks like.
type Shape struct {
	Class digest.Class
	Type  digest.Symbol
}

// Shape returns the class and type of in's value.
func (in Instr) Shape() Shape { return Shape{in.Class, in.Type()} }

// Build starts a function that belongs to a package, and seems to be written at a position.
func (p *Program) Build(symbol digest.Symbol, at finding.Position) *Builder {
	pkg := &digest.Package{Path: symbol.Package(), Strings: []string{"", at.File}}
	if home := p.packages[pkg.Path]; home != nil {
		pkg.Main, pkg.Dependency = home.Main, home.Dependency
	}
	pos := digest.Pos{File: 1, Line: int32(at.Line), Column: int32(at.Column)}
	return &Builder{p, pkg, &digest.Func{Symbol: symbol, Pos: pos, Synthetic: true}}
}

// Intern returns the index of a text for an instruction's fields.
func (b *Builder) Intern(text string) digest.String {
	b.pkg.Strings = append(b.pkg.Strings, text)
	return digest.String(len(b.pkg.Strings) - 1)
}

// Emit adds an instruction that yields a value of the given shape.
func (b *Builder) Emit(in digest.Instr, shape Shape, args ...digest.Ref) digest.Ref {
	in.Class, in.Type, in.Args, in.Pos = shape.Class, b.Intern(string(shape.Type)), args, b.body.Pos
	if shape.Class >= digest.Pointer {
		in.Flags |= digest.Wired
	}
	b.body.Instrs = append(b.body.Instrs, in)
	return digest.Ref(len(b.body.Instrs) - 1)
}

// Op adds an instruction that names a symbol, or none if that is "".
func (b *Builder) Op(op digest.Op, symbol digest.Symbol, shape Shape, args ...digest.Ref) digest.Ref {
	return b.Emit(digest.Instr{Op: op, Symbol: b.Intern(string(symbol))}, shape, args...)
}

// Params adds the function's parameters. It must come first.
func (b *Builder) Params(shapes ...Shape) []digest.Ref {
	refs := make([]digest.Ref, len(shapes))
	for i, shape := range shapes {
		refs[i] = b.Emit(digest.Instr{Op: digest.Param, Index: int32(i)}, shape)
	}
	return refs
}

// Read loads a package-level variable.
func (b *Builder) Read(variable digest.Symbol, shape Shape) digest.Ref {
	return b.Op(digest.Load, "", shape, b.Op(digest.Global, variable, shape))
}

// Borrow loads a value of another function.
func (b *Builder) Borrow(alias Alias) digest.Ref {
	variable := b.body.Symbol + digest.Symbol("@"+strconv.Itoa(len(b.body.Instrs)))
	b.program.aliases[variable] = alias
	return b.Read(variable, alias.Value.Shape())
}

// Call adds a call with results of the given shapes, and returns them.
func (b *Builder) Call(call digest.Instr, results []Shape, args ...digest.Ref) []digest.Ref {
	last := len(results) - 1
	if last >= 0 && results[last].Class == digest.Error {
		call.Flags, call.Index = call.Flags|digest.Fallible, int32(last)
	}
	switch last {
	case -1:
		b.Emit(call, Shape{}, args...)
		return nil
	case 0:
		return []digest.Ref{b.Emit(call, results[0], args...)}
	}
	tuple := b.Emit(call, Shape{Class: digest.Tuple}, args...)
	refs := make([]digest.Ref, len(results))
	for i, shape := range results {
		refs[i] = b.Emit(digest.Instr{Op: digest.Result, Index: int32(i)}, shape, tuple)
	}
	return refs
}

// EndBlock closes the current block, which goes on to the blocks succs.
func (b *Builder) EndBlock(succs ...Block) {
	b.body.Blocks = append(b.body.Blocks, digest.Block{End: digest.Ref(len(b.body.Instrs)), Succs: succs})
}

// Return closes the last block, and adds the function to the program.
func (b *Builder) Return(results ...digest.Ref) *Func {
	b.Op(digest.Return, "", Shape{}, results...)
	b.EndBlock()
	for i, block := range b.body.Blocks {
		for _, succ := range block.Succs {
			b.body.Blocks[succ].Preds = append(b.body.Blocks[succ].Preds, Block(i))
		}
	}
	fn := b.program.add(b.pkg, b.body)
	b.program.index(fn)
	return fn
}

// A Route is what a synthetic function serves.
type Route struct {
	Verb, Path string
	Procedure  string // the full name of an RPC, as an interceptor sees it, or ""
	// Middleware holds where each of its middleware is added, outermost first.
	Middleware []finding.Position
	// Handlers holds all that may be its last handler, or is nil if that is not known.
	Handlers []*Func
	Blurred  bool // a bound hid its middleware
}

// The names under which the context of a Resume chain holds the rest of the
// chain, and under which the chain notes that the rest has run or must not.
const (
	RestField     digest.Symbol = ":chain.rest"
	StoppedMarker digest.Symbol = ":chain#stopped"
)

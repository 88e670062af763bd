package ir

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Func is a function whose body is visible.
type Func struct {
	*digest.Func
	Program  *Program
	Callers  []*Edge
	Escapes  []Escape
	Route    *Route // what it serves, if it is synthetic and runs a route
	Chained  bool   // it is synthetic, and runs one middleware or handler of a route
	Within   *Route // the route that it is such a part of
	Serves   bool   // it is a method of a gRPC service, or a GraphQL resolver
	Resolves string // the GraphQL field that it is the resolver of, as in "Mutation.PayOrder"
	Glue     bool   // it is generated code that a synthetic route stands for

	pkg     *digest.Package
	edges   [][]*Edge
	sites   []string
	handing []*Edge
	users   [][]digest.Ref
	graph   *graph
}

// An Instr is an instruction of a Func. The zero Instr is none.
type Instr struct {
	*digest.Instr
	Func *Func
	Ref  digest.Ref
}

// Instr returns the instruction ref. Parameter i is instruction i.
func (f *Func) Instr(ref digest.Ref) Instr { return Instr{&f.Instrs[ref], f, ref} }

// All yields every instruction, in the order of the blocks.
func (f *Func) All() iter.Seq[Instr] { return f.Span(0, digest.Ref(len(f.Instrs))) }

// Span yields the instructions from one up to another.
func (f *Func) Span(from, to digest.Ref) iter.Seq[Instr] {
	return func(yield func(Instr) bool) {
		for ref := from; ref < to && yield(f.Instr(ref)); ref++ {
		}
	}
}

// Each yields the instructions that have the given op.
func (f *Func) Each(op digest.Op) iter.Seq[Instr] {
	return func(yield func(Instr) bool) {
		for in := range f.All() {
			if in.Op == op && !yield(in) {
				return
			}
		}
	}
}

// Params returns the number of parameters, counting a receiver.
func (f *Func) Params() int {
	n := 0
	for n < len(f.Instrs) && f.Instrs[n].Op == digest.Param {
		n++
	}
	return n
}

// Declares reports whether a captured variable is one of f's own.
func (f *Func) Declares(variable digest.Symbol) bool {
	return strings.HasPrefix(string(variable), string(f.Symbol)+"#")
}

// Foreign reports whether f belongs to a dependency that was read, and so is not the user's own.
func (f *Func) Foreign() bool { return f.pkg.Dependency }

// Encloses reports whether inner is f or a function literal within it.
func (f *Func) Encloses(inner *Func) bool {
	return inner == f || strings.HasPrefix(string(inner.Symbol), string(f.Symbol)+"$")
}

// Any reports whether one of f's instructions satisfies want.
func (f *Func) Any(want func(Instr) bool) bool {
	for in := range f.All() {
		if want(in) {
			return true
		}
	}
	return false
}

// Position returns where f is declared.
func (f *Func) Position() finding.Position { return f.position(f.Pos) }

func (f *Func) position(pos digest.Pos) finding.Position {
	return finding.Position{File: f.pkg.Strings[pos.File], Line: int(pos.Line), Column: int(pos.Column)}
}

// Valid reports whether in is an instruction.
func (in Instr) Valid() bool { return in.Instr != nil }

// Has reports whether in has any of the flags.
func (in Instr) Has(flags digest.Flags) bool { return in.Flags&flags != 0 }

// Symbol returns the symbol that in names.
func (in Instr) Symbol() digest.Symbol { return digest.Symbol(in.Func.pkg.Strings[in.Instr.Symbol]) }

// Type returns the named type of in's value.
func (in Instr) Type() digest.Symbol { return digest.Symbol(in.Func.pkg.Strings[in.Instr.Type]) }

// Text returns in's constant, name, operator or signature.
func (in Instr) Text() string { return in.Func.pkg.Strings[in.Instr.Text] }

// Arg returns operand i.
func (in Instr) Arg(i int) Instr { return in.Func.Instr(in.Args[i]) }

// Operands returns all of in's operands.
func (in Instr) Operands() []Instr { return in.Func.instrs(in.Args) }

func (f *Func) instrs(refs []digest.Ref) []Instr {
	list := make([]Instr, len(refs))
	for i, ref := range refs {
		list[i] = f.Instr(ref)
	}
	return list
}

// Int returns the value of an integer constant.
func (in Instr) Int() (int64, bool) {
	if in.Op != digest.Const || in.Class != digest.Number {
		return 0, false
	}
	n, err := strconv.ParseInt(in.Text(), 10, 64)
	return n, err == nil
}

// IsZero reports whether in is the constant nil, false, 0 or "".
func (in Instr) IsZero() bool { return in.Op == digest.Const && in.Has(digest.Zero) }

// Is reports whether in computes one of the operators.
func (in Instr) Is(operators ...string) bool {
	return in.Op == digest.Compute && slices.Contains(operators, in.Text())
}

// Unboxed returns the value that in converts or puts in an interface.
func (in Instr) Unboxed() Instr {
	for in.Op == digest.Box || in.Op == digest.Same {
		in = in.Arg(0)
	}
	return in
}

// Holder returns the field or package-level variable that the address in is, or
// is an element of, or none.
func (in Instr) Holder() Instr {
	for in.Op == digest.Element || in.Op == digest.Load || in.Op == digest.Same {
		in = in.Arg(0)
	}
	if in.Op == digest.Field || in.Op == digest.Global {
		return in
	}
	return Instr{}
}

// Position returns where in is written. What the compiler adds has no place of
// its own, and borrows that of an operand or its function.
func (in Instr) Position() finding.Position {
	for at := in; ; at = at.Arg(0) {
		if at.Pos.Line != 0 {
			return in.Func.position(at.Pos)
		}
		if len(at.Args) == 0 || at.Op == digest.Phi {
			return in.Func.Position()
		}
	}
}

// Users returns the instructions that have in as an operand.
func (in Instr) Users() []Instr {
	f := in.Func
	if f.users == nil {
		f.users = make([][]digest.Ref, len(f.Instrs))
		for user := range f.All() {
			for _, arg := range user.Args {
				f.users[arg] = append(f.users[arg], user.Ref)
			}
		}
	}
	return f.instrs(f.users[in.Ref])
}

// Results returns the values that a call yields, in order.
func (in Instr) Results() []Instr {
	switch in.Class {
	case digest.Void:
		return nil
	case digest.Tuple:
		return slices.DeleteFunc(in.Users(), func(user Instr) bool { return user.Op != digest.Result })
	}
	return []Instr{in}
}

// Uses reports whether in is computed from v, as DependsOn sees it.
func (in Instr) Uses(v Instr) bool { return in.DependsOn(func(other Instr) bool { return other == v }) }

// Takes reports whether one of in's operands has the given class.
func (in Instr) Takes(class digest.Class) bool {
	return slices.ContainsFunc(in.Args, func(arg digest.Ref) bool { return in.Func.Instrs[arg].Class == class })
}

// Err returns the error that a call yields, or none.
func (in Instr) Err() Instr {
	if all := in.Results(); len(all) > 0 && in.Has(digest.Fallible) {
		return all[len(all)-1]
	}
	return Instr{}
}

// DependsOn reports whether in is computed, within its function, from a value
// that satisfies want. It follows operands and whatever is written into them,
// without regard to order, so it errs towards true.
func (in Instr) DependsOn(want func(Instr) bool) bool {
	return in.DependsThrough(want, func(Instr) bool { return true })
}

// DependsThrough is DependsOn, but goes on only past the values that satisfy through.
func (in Instr) DependsThrough(want, through func(Instr) bool) bool {
	seen := map[digest.Ref]bool{}
	var visit, written func(Instr) bool
	written = func(addr Instr) bool {
		return slices.ContainsFunc(addr.Users(), func(user Instr) bool {
			switch user.Op {
			case digest.Store:
				return user.Arg(0) == addr && visit(user.Arg(1))
			case digest.Element:
				return user.Arg(0) == addr && (written(user) || addr.Class == digest.Map && visit(user.Arg(1)))
			case digest.Field, digest.Same, digest.Box, digest.List:
				return (user.Op == digest.List || user.Arg(0) == addr) && written(user)
			}
			return user.Op.IsCall() && user != in && visit(user)
		})
	}
	visit = func(v Instr) bool {
		if seen[v.Ref] {
			return false
		}
		seen[v.Ref] = true
		if want(v) {
			return true
		}
		variable := v.Op == digest.Alloc || v.Op == digest.Make
		return through(v) && (slices.ContainsFunc(v.Operands(), visit) || variable && written(v))
	}
	return visit(in)
}

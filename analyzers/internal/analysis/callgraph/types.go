package callgraph

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A typeIndex answers what an interface may hold when no value visibly flows to it.
type typeIndex struct {
	program    *ir.Program
	methods    map[digest.Symbol]methodSet
	byMethod   map[string][]digest.Symbol
	interfaces map[digest.Symbol]methodSet
	converted  map[digest.Symbol][]digest.Symbol // to an interface, from each type
}

type methodSet struct {
	pkg     *digest.Package
	methods []digest.Method
}

func (s methodSet) find(name string) (digest.Method, bool) {
	i := slices.IndexFunc(s.methods, func(m digest.Method) bool { return m.Name == name })
	if i < 0 {
		return digest.Method{}, false
	}
	return s.methods[i], true
}

func newTypeIndex(p *ir.Program) *typeIndex {
	x := &typeIndex{
		program:    p,
		methods:    map[digest.Symbol]methodSet{},
		byMethod:   map[string][]digest.Symbol{},
		interfaces: map[digest.Symbol]methodSet{},
		converted:  map[digest.Symbol][]digest.Symbol{},
	}
	for _, pkg := range p.Packages {
		for _, t := range pkg.Types {
			x.methods[t.Symbol] = methodSet{pkg, t.Methods}
			for _, method := range t.Methods {
				x.byMethod[method.Name] = append(x.byMethod[method.Name], t.Symbol)
			}
		}
		for _, called := range pkg.Interfaces {
			x.interfaces[called.Symbol] = methodSet{pkg, called.Methods}
		}
		for _, c := range pkg.Conversions {
			x.converted[c.To] = append(x.converted[c.To], c.From)
		}
	}
	return x
}

// convertedTo returns the types that become the call's interface anywhere.
func (x *typeIndex) convertedTo(call ir.Instr) []digest.Symbol {
	found := []digest.Symbol{call.Arg(0).Type()}
	for i := 0; i < len(found); i++ {
		for _, from := range x.converted[found[i]] {
			if !slices.Contains(found, from) {
				found = append(found, from)
			}
		}
	}
	return slices.DeleteFunc(found[1:], func(t digest.Symbol) bool { return !x.plausible(call, t) })
}

// fitting returns the types whose method sets fit the call's interface, in the
// packages that have something to do with the call's.
func (x *typeIndex) fitting(call ir.Instr) []digest.Symbol {
	wanted := x.interfaces[call.Arg(0).Type()]
	if !x.program.Whole || len(wanted.methods) == 0 {
		return nil
	}
	family := x.program.Family(call.Func.Symbol.Package())
	return slices.DeleteFunc(slices.Clone(x.byMethod[call.Symbol().Name()]), func(t digest.Symbol) bool {
		return x.program.Family(t.Package()) != family || !x.plausible(call, t) || !x.methods[t].implements(wanted)
	})
}

func (s methodSet) implements(wanted methodSet) bool {
	return !slices.ContainsFunc(wanted.methods, func(want digest.Method) bool {
		method, ok := s.find(want.Name)
		return !ok || s.pkg.Strings[method.Signature] != wanted.pkg.Strings[want.Signature]
	})
}

// plausible rules out guesses that no running program bears out: a mock, a
// decorator as its own target, a type that is never linked with the call.
func (x *typeIndex) plausible(call ir.Instr, t digest.Symbol) bool {
	if !x.program.Owns(t) {
		return true
	}
	set, concrete := x.methods[t]
	if !concrete || t == call.Func.Symbol.Owner() || catalog.IsDouble(t) ||
		slices.ContainsFunc(set.methods, func(m digest.Method) bool { return catalog.IsMockMethod(m.Name) }) {
		return false
	}
	here, there := x.program.Binaries(call.Func.Symbol.Package()), x.program.Binaries(t.Package())
	if len(here) == 0 {
		return !set.pkg.Main
	}
	return slices.ContainsFunc(here, func(binary string) bool { return slices.Contains(there, binary) })
}

// promote builds the function that the compiler would for a promoted method:
// it selects the embedded field and calls the method on that.
func (x *typeIndex) promote(t digest.Symbol, method digest.Method) {
	b := x.program.Build(t.Member(method.Name), finding.Position{})
	args := b.Params(slices.Repeat([]ir.Shape{anyShape()}, method.Params+1)...)
	for _, field := range method.Via {
		args[0] = b.Op(digest.Field, field, ir.Shape{Class: digest.Pointer}, args[0])
	}
	call := digest.Instr{Op: digest.Call, Flags: digest.OnReceiver, Symbol: b.Intern(string(method.Func))}
	if method.Abstract {
		call.Op, call.Flags, call.Text = digest.Invoke, 0, b.Intern(x.methods[t].pkg.Strings[method.Signature])
		args[0] = b.Op(digest.Load, "", ir.Shape{Class: digest.Dynamic, Type: method.Func.Owner()}, args[0])
	}
	results := make([]ir.Shape, len(method.Results))
	for i, class := range method.Results {
		results[i].Class = class
	}
	b.Return(b.Call(call, results, args...)...).Method = true
}

// serves reports whether a type implements a gRPC service.
func (x *typeIndex) serves(t digest.Symbol) bool {
	return slices.ContainsFunc(x.methods[t].methods, func(m digest.Method) bool {
		return catalog.IsServiceMarker(m.Name)
	})
}

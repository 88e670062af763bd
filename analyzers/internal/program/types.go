package program

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A typeIndex answers what an interface may hold when no value visibly flows to it.
type typeIndex struct {
	program    *Program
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

func newTypeIndex(p *Program, pkgs []*digest.Package) *typeIndex {
	x := &typeIndex{
		program:    p,
		methods:    map[digest.Symbol]methodSet{},
		byMethod:   map[string][]digest.Symbol{},
		interfaces: map[digest.Symbol]methodSet{},
		converted:  map[digest.Symbol][]digest.Symbol{},
	}
	for _, pkg := range pkgs {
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
func (x *typeIndex) convertedTo(call Instr) []digest.Symbol {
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
func (x *typeIndex) fitting(call Instr) []digest.Symbol {
	if !x.program.Whole {
		return nil
	}
	wanted, related := x.interfaces[call.Arg(0).Type()], x.program.related(call.Func.pkg.Path)
	return slices.DeleteFunc(slices.Clone(x.byMethod[call.Symbol().Name()]), func(t digest.Symbol) bool {
		has := x.methods[t]
		return len(wanted.methods) == 0 || !related[t.Package()] || !x.plausible(call, t) || slices.ContainsFunc(wanted.methods, func(want digest.Method) bool {
			method, ok := has.find(want.Name)
			return !ok || has.pkg.Strings[method.Signature] != wanted.pkg.Strings[want.Signature]
		})
	})
}

// plausible rules out guesses that no running program bears out: a mock, a
// decorator as its own target, a type that is never linked with the call.
func (x *typeIndex) plausible(call Instr, t digest.Symbol) bool {
	if !x.program.Owns(t) {
		return true
	}
	set, concrete := x.methods[t]
	if !concrete || t == call.Func.Symbol.Owner() || catalog.IsDouble(t) ||
		slices.ContainsFunc(set.methods, func(m digest.Method) bool { return catalog.IsMockMethod(m.Name) }) {
		return false
	}
	here, there := x.program.binaries[call.Func.pkg.Path], x.program.binaries[t.Package()]
	if len(here) == 0 {
		return !set.pkg.Main
	}
	return slices.ContainsFunc(here, func(binary string) bool { return slices.Contains(there, binary) })
}

// promote builds the function that the compiler would for a promoted method:
// it selects the embedded field and calls the method on that.
func (x *typeIndex) promote(t digest.Symbol, method digest.Method) *Func {
	from := x.methods[t].pkg
	pkg := &digest.Package{Path: from.Path, Strings: []string{""}}
	body := &digest.Func{Symbol: t.Member(method.Name), Method: true, Synthetic: true}
	intern := func(s digest.Symbol) digest.String {
		pkg.Strings = append(pkg.Strings, string(s))
		return digest.String(len(pkg.Strings) - 1)
	}
	emit := func(in digest.Instr) digest.Ref {
		in.Flags |= digest.Wired
		body.Instrs = append(body.Instrs, in)
		return digest.Ref(len(body.Instrs) - 1)
	}

	call := digest.Instr{Op: digest.Call, Flags: digest.OnReceiver, Symbol: intern(method.Func)}
	for i := range method.Params + 1 {
		call.Args = append(call.Args, emit(digest.Instr{Op: digest.Param, Class: digest.Dynamic, Index: int32(i)}))
	}
	for _, field := range method.Via {
		call.Args[0] = emit(digest.Instr{Op: digest.Field, Class: digest.Pointer, Symbol: intern(field), Args: []digest.Ref{call.Args[0]}})
	}
	if method.Abstract {
		call.Op, call.Flags, call.Text = digest.Invoke, 0, intern(digest.Symbol(from.Strings[method.Signature]))
		call.Args[0] = emit(digest.Instr{Op: digest.Load, Class: digest.Dynamic, Type: intern(method.Func.Owner()), Args: []digest.Ref{call.Args[0]}})
	}
	if last := len(method.Results) - 1; last >= 0 {
		call.Class, call.Index = digest.Tuple, int32(last)
		if last == 0 {
			call.Class = method.Results[0]
		}
		if method.Results[last] == digest.Error {
			call.Flags |= digest.Fallible
		}
	}
	called := emit(call)
	exit := digest.Instr{Op: digest.Return}
	for i, class := range method.Results {
		result := called
		if call.Class == digest.Tuple {
			result = emit(digest.Instr{Op: digest.Result, Class: class, Index: int32(i), Args: []digest.Ref{called}})
		}
		exit.Args = append(exit.Args, result)
	}
	body.Blocks = []digest.Block{{End: emit(exit) + 1}}
	return x.program.add(pkg, body)
}

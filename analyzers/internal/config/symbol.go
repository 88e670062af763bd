package config

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Symbols returns every symbol that c declares, sorted.
func Symbols(c *Config) []digest.Symbol {
	var all []digest.Symbol
	for symbols := range maps.Values(c.Functions) {
		for _, s := range symbols {
			all = append(all, digest.Symbol(s))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// CheckDeclared returns an error if pkg, the package that s names, lacks it. Such a
// declaration would leave a payment or a retry unchecked.
func CheckDeclared(s digest.Symbol, pkg *types.Package) error {
	members := membersOf(pkg)
	if slices.Contains(members, s) {
		return nil
	}
	lack := fmt.Sprintf("functions: %s is declared, but its package has no such function or method", s)

	// Calls name a method by the type that declares it, not by an alias or one that embeds it.
	_, owner, name := s.Split()
	if t, ok := pkg.Scope().Lookup(owner).(*types.TypeName); ok {
		found, _, _ := types.LookupFieldOrMethod(t.Type(), true, pkg, name)
		if method, ok := found.(*types.Func); ok && receiverOf(method) != nil {
			declarer := receiverOf(method).Obj()
			return fmt.Errorf("%s; write %s", lack, digest.NewSymbol(method.Pkg().Path(), declarer.Name(), name))
		}
	}
	if len(members) == 0 {
		return fmt.Errorf("%s, nor any other", lack)
	}
	remoteness := func(other digest.Symbol) int {
		return 2*distance(name, other.Name()) + distance(s.Owner(), other.Owner())
	}
	nearest := slices.MinFunc(members, func(a, b digest.Symbol) int { return remoteness(a) - remoteness(b) })
	return fmt.Errorf("%s; the nearest is %s", lack, nearest)
}

func receiverOf(method *types.Func) *types.Named {
	t := types.Unalias(method.Signature().Recv().Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok && named.Obj().Pkg() != nil {
		return named
	}
	return nil
}

// membersOf returns the functions, variables, methods and fields that pkg declares.
func membersOf(pkg *types.Package) []digest.Symbol {
	var all []digest.Symbol
	add := func(owner string, member types.Object) {
		all = append(all, digest.NewSymbol(pkg.Path(), owner, member.Name()))
	}
	for _, name := range pkg.Scope().Names() {
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Func, *types.Var:
			add("", object)
		case *types.TypeName:
			named, ok := object.Type().(*types.Named)
			if !ok || object.IsAlias() {
				continue
			}
			for method := range named.Methods() {
				add(name, method)
			}
			switch t := named.Underlying().(type) {
			case *types.Interface:
				for method := range t.ExplicitMethods() {
					add(name, method)
				}
			case *types.Struct:
				for field := range t.Fields() {
					add(name, field)
				}
			}
		}
	}
	return all
}

// distance is Levenshtein's, with no regard to letter case. Of two symbols it
// compares what follows the path.
func distance[S ~string](from, to S) int {
	letters := func(s S) []rune { return []rune(strings.ToLower(string(s[strings.IndexByte(string(s), ':')+1:]))) }
	a, b := letters(from), letters(to)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

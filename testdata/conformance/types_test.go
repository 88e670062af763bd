package conformance

import (
	"go/types"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// A predicate accepts the types that an operand may have.
type predicate func(types.Type) bool

func either(predicates ...predicate) predicate {
	return func(t types.Type) bool {
		return slices.ContainsFunc(predicates, func(p predicate) bool { return p(t) })
	}
}

func is(name string) predicate {
	return func(t types.Type) bool { return types.Unalias(t).String() == name }
}

func has(name string) predicate {
	return func(t types.Type) bool { return member(t, name) != nil }
}

func anything(types.Type) bool { return true }

func isValue(t types.Type) bool   { return !is("error")(t) }
func isBool(t types.Type) bool    { return isBasic(t, types.IsBoolean) }
func isString(t types.Type) bool  { return isBasic(t, types.IsString) }
func isInteger(t types.Type) bool { return isBasic(t, types.IsInteger) }
func isFunc(t types.Type) bool    { return isA[*types.Signature](t) }
func isSlice(t types.Type) bool   { return isA[*types.Slice](t) }
func isMap(t types.Type) bool     { return isA[*types.Map](t) }
func isChan(t types.Type) bool    { return isA[*types.Chan](t) }

func isTypeParam(t types.Type) bool {
	_, ok := t.(*types.TypeParam)
	return ok
}

// isShared accepts what a function can write through, which a context is not.
func isShared(t types.Type) bool {
	return !is("context.Context")(t) && either(isSlice, isMap, isFunc, isA[*types.Pointer], isA[*types.Interface])(t)
}

func isAny(t types.Type) bool {
	i, ok := t.Underlying().(*types.Interface)
	return ok && i.Empty()
}

func isBasic(t types.Type, info types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&info != 0
}

// isA looks through a type parameter with one term, such as M ~map[K]V.
func isA[T types.Type](t types.Type) bool {
	if i, ok := t.Underlying().(*types.Interface); ok && i.NumEmbeddeds() == 1 {
		if union, ok := i.EmbeddedType(0).(*types.Union); ok && union.Len() == 1 {
			t = union.Term(0).Type()
		}
	}
	_, ok := t.Underlying().(T)
	return ok
}

// member returns the exported field or method of t, promoted or not, or nil.
func member(t types.Type, name string) types.Object {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return obj
}

// fieldAt returns the type at a path of fields in t, in which "*" picks the elements
// of a list. The type is invalid if there is no such field.
func fieldAt(t types.Type, path string) types.Type {
	if path == "" {
		return t
	}
	for name := range strings.SplitSeq(path, ".") {
		if list, ok := t.Underlying().(*types.Slice); ok && name == catalog.Wildcard {
			t = list.Elem()
			continue
		}
		field := member(t, name)
		if field == nil {
			return types.Typ[types.Invalid]
		}
		t = field.Type()
	}
	return t
}

func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// holdsFunc reports whether the struct t, or one inside it, has a function in the field name.
func holdsFunc(t types.Type, name string) bool {
	if field := member(t, name); field != nil {
		return isFunc(field.Type())
	}
	s, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(v *types.Var) bool { return holdsFunc(v.Type(), name) })
}

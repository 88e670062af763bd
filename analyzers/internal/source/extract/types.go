package extract

import (
	"cmp"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// maxTypeDepth ends the descent into types such as "type T []T".
const maxTypeDepth = 8

// A shape is what a digest keeps of a type.
type shape struct {
	class digest.Class
	name  digest.Symbol
	flags digest.Flags
}

func (x *extractor) shape(t types.Type) shape {
	s, ok := x.shapes[t]
	if !ok {
		s = shapeOf(t)
		x.shapes[t] = s
	}
	return s
}

func shapeOf(t types.Type) shape {
	s := shape{class: classOf(t)}
	for range maxTypeDepth {
		s.name = cmp.Or(s.name, typeSymbol(t))
		switch classOf(t) {
		case digest.Function, digest.Dynamic:
			s.flags |= digest.Wired
		case digest.Chan:
			s.flags |= digest.Wired | digest.Channels
		case digest.Map: // a table of messages or transactions is not one of them
			s.name = cmp.Or(s.name, ":map")
		}
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = container.Elem()
	}
	return s
}

func classOf(t types.Type) digest.Class {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return digest.Bool
		case u.Info()&types.IsNumeric != 0:
			return digest.Number
		case u.Info()&types.IsString != 0:
			return digest.Text
		}
	case *types.Struct, *types.Array:
		return digest.Struct
	case *types.Tuple:
		if u.Len() > 0 {
			return digest.Tuple
		}
	case *types.Pointer:
		if _, ok := u.Elem().Underlying().(*types.Basic); ok {
			return digest.Scalar
		}
		return digest.Pointer
	case *types.Slice:
		return digest.Slice
	case *types.Map:
		return digest.Map
	case *types.Chan:
		return digest.Chan
	case *types.Signature:
		return digest.Function
	case *types.Interface:
		if types.Unalias(t) == types.Universe.Lookup("error").Type() {
			return digest.Error
		}
		return digest.Dynamic
	}
	return digest.Void
}

// typeSymbol names a declared type, or an interface literal by its methods.
func typeSymbol(t types.Type) digest.Symbol {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil {
			return digest.NewSymbol(pkg.Path(), "", t.Obj().Name())
		}
	case *types.TypeParam:
		return typeSymbol(t.Constraint())
	case *types.Interface:
		if t.NumMethods() > 0 {
			var names []string
			for method := range t.Methods() {
				names = append(names, method.Name())
			}
			return digest.NewSymbol(pathOf(t.Method(0)), "", "interface{"+strings.Join(names, ",")+"}")
		}
	}
	return ""
}

func pathOf(obj types.Object) string {
	if obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

func deref(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// funcSymbol names a declared function. Its several init functions are numbered.
func (x *extractor) funcSymbol(fn *ssa.Function) digest.Symbol {
	obj := fn.Object().(*types.Func)
	if obj.Name() == "init" && obj.Signature().Recv() == nil {
		return digest.NewSymbol(pathOf(obj), "", fn.Name())
	}
	return x.methodSymbol(obj)
}

func (x *extractor) methodSymbol(obj *types.Func) digest.Symbol {
	symbol, ok := x.members[obj]
	if !ok {
		symbol = digest.NewSymbol(pathOf(obj), "", obj.Name())
		if recv := obj.Origin().Signature().Recv(); recv != nil {
			symbol = cmp.Or(typeSymbol(deref(recv.Type())), ":error").Member(obj.Name())
		}
		x.members[obj] = symbol
	}
	return symbol
}

// fieldSymbol names a field by the type that it is selected from. A type
// parameter has no fields of its own, so its core type is not looked for.
func fieldSymbol(owner types.Type, index int) digest.Symbol {
	owner = deref(owner)
	fields, ok := owner.Underlying().(*types.Struct)
	if !ok {
		return ":struct.?"
	}
	field := fields.Field(index)
	return cmp.Or(typeSymbol(owner), digest.NewSymbol(pathOf(field), "", "struct")).Member(field.Name())
}

func unencoded(owner types.Type, index int) bool {
	fields, ok := deref(owner).Underlying().(*types.Struct)
	if !ok {
		return false
	}
	field := fields.Field(index)
	return !field.Exported() && !field.Embedded() || reflect.StructTag(fields.Tag(index)).Get("json") == "-"
}

// signature spells a method's type the same way wherever it is declared.
func signature(sig *types.Signature) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", unalias(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	bare := types.NewSignatureType(nil, nil, nil, unnamed(sig.Params()), unnamed(sig.Results()), sig.Variadic())
	return strings.ReplaceAll(types.TypeString(bare, nil), "interface{}", "any")
}

func unalias(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return types.NewPointer(unalias(t.Elem()))
	case *types.Slice:
		return types.NewSlice(unalias(t.Elem()))
	default:
		return t
	}
}

// printsAddress reports whether fmt shows a memory address for a value of type t:
// a pointer to a scalar, or a struct with such a field.
func printsAddress(t types.Type) bool {
	candidate := classOf(t) == digest.Scalar
	if fields, ok := deref(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			candidate = candidate || classOf(field.Type()) == digest.Scalar
		}
	}
	return candidate && !slices.ContainsFunc([]string{"String", "Error", "Format"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
		return method != nil
	})
}

// methodSets records the methods and fields of the types that pkg declares.
func (x *extractor) methodSets(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || obj.IsAlias() || types.IsInterface(obj.Type()) {
			continue
		}
		x.record(obj.Type())
		set := digest.Type{Symbol: typeSymbol(obj.Type())}
		for _, selection := range typeutil.IntuitiveMethodSet(obj.Type(), nil) {
			set.Methods = append(set.Methods, x.method(obj.Type(), selection))
		}
		if len(set.Methods) > 0 {
			slices.SortFunc(set.Methods, func(a, b digest.Method) int { return cmp.Compare(a.Name, b.Name) })
			x.out.Types = append(x.out.Types, set)
		}
	}
}

// record notes a struct that a mapper or a container may fill: one that has a
// tag, embeds a type, or has an ID.
func (x *extractor) record(t types.Type) {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	record, mapped := digest.Record{Symbol: typeSymbol(t)}, false
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if !field.Exported() && !field.Embedded() {
			continue
		}
		s := x.shape(field.Type())
		mapped = mapped || fields.Tag(i) != "" || field.Embedded() || field.Name() == "ID"
		record.Fields = append(record.Fields, digest.RecordField{
			Name: field.Name(), Tag: fields.Tag(i), Type: s.name, Class: s.class,
			Embedded: field.Embedded(), Pos: x.position(field.Pos()),
		})
	}
	if mapped {
		x.out.Structs = append(x.out.Structs, record)
	}
}

func (x *extractor) method(owner types.Type, selection *types.Selection) digest.Method {
	obj := selection.Obj().(*types.Func)
	sig := obj.Signature()
	method := digest.Method{
		Name:      obj.Name(),
		Signature: x.intern(signature(sig)),
		Func:      x.methodSymbol(obj),
		Abstract:  types.IsInterface(sig.Recv().Type()),
		Params:    sig.Params().Len(),
	}
	for result := range sig.Results().Variables() {
		method.Results = append(method.Results, classOf(result.Type()))
	}
	path := selection.Index()
	for _, index := range path[:len(path)-1] {
		method.Via = append(method.Via, fieldSymbol(owner, index))
		owner = deref(owner).Underlying().(*types.Struct).Field(index).Type()
	}
	return method
}

// calledInterface records the methods that a type needs in order to fit t.
func (x *extractor) calledInterface(t types.Type) {
	symbol := typeSymbol(t)
	if symbol == "" || x.interfaces[symbol] {
		return
	}
	x.interfaces[symbol] = true
	called := digest.Interface{Symbol: symbol}
	for method := range t.Underlying().(*types.Interface).Methods() {
		m := digest.Method{Name: method.Name(), Signature: x.intern(signature(method.Signature()))}
		m.Params = method.Signature().Params().Len()
		if results := method.Signature().Results(); results.Len() > 0 {
			m.Answer = results.At(0).Name()
		}
		called.Methods = append(called.Methods, m)
	}
	x.out.Interfaces = append(x.out.Interfaces, called)
}

func (x *extractor) converted(from, to types.Type) {
	c := digest.Conversion{From: typeSymbol(deref(from)), To: typeSymbol(to)}
	if c.From != "" && c.To != "" && c.From != c.To {
		x.conversions[c] = true
	}
}

// typeArguments records each type argument as a conversion to its constraint,
// since generic bodies are digested once and call their methods through that.
func (x *extractor) typeArguments(info *types.Info) {
	for ident, instance := range info.Instances {
		generic, ok := info.ObjectOf(ident).Type().(interface{ TypeParams() *types.TypeParamList })
		if !ok {
			continue
		}
		for i := range min(generic.TypeParams().Len(), instance.TypeArgs.Len()) {
			x.converted(instance.TypeArgs.At(i), generic.TypeParams().At(i))
		}
	}
}

func (x *extractor) sortTables() {
	x.out.Conversions = slices.SortedFunc(maps.Keys(x.conversions), func(a, b digest.Conversion) int {
		return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.From, b.From))
	})
}

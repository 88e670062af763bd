package callgraph

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A binding is a function or value that a container is given, with its annotations.
type binding struct {
	in       *container
	role     catalog.Container
	at       ir.Instr
	value    ir.Alias
	fn       *ir.Func // nil for a value that is taken as it is
	optional bool     // only some settings add it

	as, from   []digest.Symbol // the types of its results and parameters, where they are not the declared ones
	paramTags  []string
	resultTags []string
}

// bind adds the bindings of one call to a container.
func (in *injector) bind(call source, c *container) {
	e := call.Value.Library()
	role, _ := ir.Role[catalog.Container](e)
	b := binding{in: c, role: role, at: e.Site}
	if c.made.Valid() {
		b.optional = isOptional(call.gates, c.made)
	} else {
		b.optional = len(call.gates) > 0
	}
	if role.Name != 0 {
		b.resultTags = []string{tag("name", view{}.inside(call.Alias).text(e.Operand(role.Name)))}
	}
	args := beside(call.Alias, e.From(role.From)...)
	in.annotate(&b, args) // as dig's options do
	for _, arg := range args {
		in.bindValue(b, arg)
	}
}

func tag(name, value string) string { return name + ":" + strconv.Quote(value) + " " }

// bindValue adds a binding for each function that v may be, or for v itself.
func (in *injector) bindValue(b binding, v ir.Alias) {
	for _, s := range sources(v, stepBack) {
		b := b
		call := s.Value.Library()
		_, isStruct := ir.RoleOf[catalog.Annotate](in.w.Program, s.Value.Type())
		switch {
		case ir.Is[catalog.Annotate](call):
			args := beside(s.Alias, call.Arguments()...)
			in.annotate(&b, args[1:])
			in.bindValue(b, args[0])
		case isStruct:
			in.bindStruct(b, s.Alias)
		case b.role.Value:
			b.value = v
			in.bindings = append(in.bindings, b)
			return
		case s.Value.Op == digest.Closure && in.w.Func(s.Value.Symbol()) != nil:
			b.value, b.fn = s.Alias, in.w.Func(s.Value.Symbol())
			in.bindings, in.runs[b.fn] = append(in.bindings, b), append(in.runs[b.fn], b.in)
		}
	}
}

// bindStruct deals with annotations that come in a struct:
//
//	fx.Annotated{Name: "live", Target: NewGateway}
func (in *injector) bindStruct(b binding, annotated ir.Alias) {
	var tags strings.Builder
	var target ir.Instr
	for _, field := range annotated.Value.Users() {
		if role, ok := ir.RoleOf[catalog.Annotation](in.w.Program, field.Symbol()); ok {
			tags.WriteString(tag(role.Tag, view{}.inside(annotated).text(fieldOf(annotated.Value, field.Symbol()))))
		} else if field.Op == digest.Field {
			target = fieldOf(annotated.Value, field.Symbol())
		}
	}
	b.resultTags = []string{tags.String()}
	in.bindValue(b, beside(annotated, target)[0])
}

func (in *injector) annotate(b *binding, args []ir.Alias) {
	for _, arg := range args {
		call := arg.Value.Unboxed().Library()
		role, ok := ir.Role[catalog.Annotation](call)
		if !ok {
			continue
		}
		for _, given := range beside(arg, call.Arguments()...) {
			text := view{}.inside(arg).text(given.Value)
			switch {
			case role.Hook:
				in.bindValue(binding{in: b.in, role: catalog.Container{Does: catalog.Invokes}, at: call.Site}, given)
			case role.Types && role.Params:
				b.from = append(slices.Clip(b.from), given.Value.Unboxed().Type())
			case role.Types:
				b.as = append(slices.Clip(b.as), given.Value.Unboxed().Type())
			case role.Params:
				b.paramTags = append(slices.Clip(b.paramTags), text)
			case role.Tag != "":
				b.resultTags = append(slices.Clip(b.resultTags), tag(role.Tag, text))
			default:
				b.resultTags = append(slices.Clip(b.resultTags), text)
			}
		}
	}
}

// bare returns the value of a binding that has no function, without the interface
// that its library takes it in.
func (b binding) bare() ir.Alias {
	v := b.value
	if v.Value.Has(digest.Anything) {
		v.Value = v.Value.Arg(0)
	}
	return v
}

// results returns the shapes of what b yields.
func (b binding) results() []ir.Shape {
	if b.fn == nil {
		shape := b.bare().Value.Shape()
		if b.value.Value.Has(digest.Anything) {
			shape.Type = cmp.Or(b.value.Value.Symbol(), shape.Type)
		}
		return []ir.Shape{shape}
	}
	var shapes []ir.Shape
	for ret := range b.fn.Each(digest.Return) {
		for _, result := range ret.Operands() {
			shapes = append(shapes, result.Shape())
		}
		break
	}
	return shapes
}

// An offer is a result of a binding, or a field of one, with the key that it is kept under.
type offer struct {
	key    key
	result int
	field  digest.Symbol // or ""
	shape  ir.Shape
}

func (in *injector) offers(b binding) []offer {
	if b.role.Does != catalog.Provides && b.role.Does != catalog.Decorates {
		return nil
	}
	var offers []offer
	for i, shape := range b.results() {
		fields := in.bundled(shape, false)
		for _, field := range fields {
			part := ir.Shape{Class: field.Class, Type: field.Type}
			offers = append(offers, offer{keyOf(part, field.Tag), i, shape.Type.Member(field.Name), part})
		}
		if fields != nil || shape.Class == digest.Error {
			continue
		}
		types := b.as
		if len(types) == 0 {
			types = []digest.Symbol{""}
		}
		for _, as := range types { // "" for its own
			k := keyOf(ir.Shape{Class: shape.Class, Type: cmp.Or(as, shape.Type)}, at(b.resultTags, i))
			offers = append(offers, offer{key: k, result: i, shape: shape})
		}
	}
	return offers
}

// at returns an element of a list, or "" past its end.
func at[T ~string](list []T, i int) T {
	if i < len(list) {
		return list[i]
	}
	return ""
}

func keyOf(shape ir.Shape, tags string) key {
	group, _, _ := strings.Cut(reflect.StructTag(tags).Get("group"), ",")
	name := cmp.Or(reflect.StructTag(tags).Get("name"), reflect.StructTag(tags).Get(catalog.InjectTag))
	typ := cmp.Or(shape.Type, digest.Symbol(":"+strconv.Itoa(int(shape.Class))))
	return key{typ: typ, name: name, group: group, list: shape.Class == digest.Slice && group == ""}
}

// bundled returns the fields of a struct that are injected or provided one by one:
// because it embeds a marker or, if byTag is set, because they have a tag.
func (in *injector) bundled(shape ir.Shape, byTag bool) []digest.RecordField {
	record := in.w.Record(shape.Type)
	marks := func(field digest.RecordField) bool {
		_, ok := ir.RoleOf[catalog.Bundle](in.w.Program, field.Type)
		return ok
	}
	switch {
	case record == nil:
	case byTag:
		return slices.DeleteFunc(slices.Clone(record.Fields), func(field digest.RecordField) bool {
			_, tagged := reflect.StructTag(field.Tag).Lookup(catalog.InjectTag)
			return !tagged
		})
	case shape.Class == digest.Struct && slices.ContainsFunc(record.Fields, marks):
		return slices.DeleteFunc(slices.Clone(record.Fields), marks)
	}
	return nil
}

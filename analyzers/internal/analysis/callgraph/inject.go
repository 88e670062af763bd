package callgraph

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// declare notes the keys that a binding writes, before any code reads them.
func (in *injector) declare(b binding) {
	for _, o := range in.offers(b) {
		if b.role.Does == catalog.Decorates {
			b.in.decorated[o.key] = true
		} else if c := b.in.provider(); !slices.Contains(c.provided, o.key) {
			c.provided = append(c.provided, o.key)
		}
	}
}

// begin starts a function that seems to be written at a call, and belongs to the
// package that makes its container.
func (in *injector) begin(c *container, site ir.Instr) *ir.Builder {
	home := site
	for ; c.made.Valid(); c = c.parent {
		home = c.made
	}
	in.count++
	return in.w.Build(home.Func.Symbol+digest.Symbol("$binding"+strconv.Itoa(in.count)), site.Position())
}

// write adds the function that a binding stands for.
func (in *injector) write(b binding) {
	code := in.begin(b.in, b.at)
	defer code.Return()
	if b.role.Does == catalog.Populates {
		in.populate(code, b)
		return
	}
	results := []digest.Ref{code.Borrow(b.bare())}
	if b.fn != nil {
		args := results
		for i := range b.fn.Params() {
			args = append(args, in.argument(code, b, i))
		}
		results = code.Call(digest.Instr{Op: digest.Apply}, b.results(), args...)
	}
	for _, o := range in.offers(b) {
		variable := b.in.provider().variable(o.key)
		if b.role.Does == catalog.Decorates {
			variable, _ = b.in.lookup(o.key, false)
		}
		value, shape := results[o.result], o.shape
		if o.field != "" {
			value = code.Op(digest.Load, "", shape, code.Op(digest.Field, o.field, shape, value))
		}
		if shape.Type != "" && shape.Type != o.key.typ {
			value, shape = boxed(code, value, shape, o.key.typ), ir.Shape{Class: digest.Dynamic, Type: o.key.typ}
		}
		keep(code, variable, value, shape, o.key.group != "" && shape.Class != digest.Slice)
		if b.role.Does == catalog.Decorates && b.optional {
			undecorated, _ := b.in.lookup(o.key, true)
			keep(code, variable, code.Read(undecorated, shape), shape, false)
		}
	}
}

// boxed returns a value as an interface.
func boxed(code *ir.Builder, value digest.Ref, shape ir.Shape, as digest.Symbol) digest.Ref {
	if shape.Class == digest.Dynamic {
		return value
	}
	return code.Op(digest.Box, shape.Type, ir.Shape{Class: digest.Dynamic, Type: as}, value)
}

// keep stores a value in a variable, or in an element of it.
func keep(code *ir.Builder, variable digest.Symbol, value digest.Ref, shape ir.Shape, asElement bool) {
	addr := code.Op(digest.Global, variable, shape)
	if asElement {
		addr = code.Op(digest.Element, "", shape, addr, code.Op(digest.Opaque, "", ir.Shape{Class: digest.Number}))
	}
	code.Op(digest.Store, "", ir.Shape{}, addr, value)
}

// argument writes the code that makes argument i of a binding's function.
func (in *injector) argument(code *ir.Builder, b binding, i int) digest.Ref {
	offers := in.offers(b)
	read := func(shape ir.Shape, tags string) digest.Ref {
		k := keyOf(shape, tags)
		decorates := b.role.Does == catalog.Decorates &&
			slices.ContainsFunc(offers, func(o offer) bool { return o.key == k })
		variable, _ := b.in.lookup(k, decorates)
		return code.Read(variable, shape)
	}
	shape := b.fn.Instr(digest.Ref(i)).Shape()
	if from := at(b.from, i); from != "" && from != shape.Type {
		concrete := ir.Shape{Class: digest.Pointer, Type: from}
		return boxed(code, read(concrete, at(b.paramTags, i)), concrete, shape.Type)
	}
	if fields := in.bundled(shape, false); fields != nil {
		return fill(code, shape, fields, read)
	}
	return read(shape, at(b.paramTags, i))
}

// fill writes the code that makes a struct, with each of some fields read by its type and tags.
func fill(
	code *ir.Builder, shape ir.Shape, fields []digest.RecordField, read func(ir.Shape, string) digest.Ref,
) digest.Ref {
	bundle := code.Op(digest.Alloc, "", ir.Shape{Class: digest.Struct, Type: shape.Type})
	for _, field := range fields {
		part := ir.Shape{Class: field.Class, Type: field.Type}
		value := read(part, field.Tag)
		code.Op(digest.Store, "", ir.Shape{}, code.Op(digest.Field, shape.Type.Member(field.Name), part, bundle), value)
	}
	return code.Op(digest.Load, "", shape, bundle)
}

// answer returns the variable for what a container gives a call as the value v:
// its result, or what an argument points to.
func (in *injector) answer(e *ir.Edge, v ir.Instr) digest.Symbol {
	variable := v.Func.Symbol + digest.Symbol("@injected"+strconv.Itoa(int(v.Ref)))
	in.w.Inject(e.Site, v, variable)
	in.w.connect(in.w.nodeAt(nodeKey{symbol: variable}), in.w.node(v))
	return variable
}

// populate deals with
//
//	fx.Populate(&service)
func (in *injector) populate(code *ir.Builder, b binding) {
	target := b.value.Value.Unboxed()
	variable, _ := b.in.lookup(keyOf(target.Shape(), at(b.paramTags, 0)), false)
	to := in.answer(b.at.Library(), target)
	if target.Op == digest.Global {
		to = target.Symbol()
	}
	keep(code, to, code.Read(variable, target.Shape()), target.Shape(), false)
}

// resolve adds the function that finds the result of a call such as
//
//	do.MustInvokeNamed[Gateway](injector, "live")
func (in *injector) resolve(e *ir.Edge) {
	role, _ := ir.Role[catalog.Resolve](e)
	results := e.Site.Results()
	if len(results) == 0 || results[0].Class == digest.Error {
		return
	}
	shape, tags := results[0].Shape(), tag("name", view{}.text(e.Operand(role.Name)))
	answer := in.answer(e, results[0])
	for _, c := range in.containersOf(ir.Alias{Value: e.Operand(role.In)}, e.Site) {
		code := in.begin(c, e.Site)
		if role.Fields {
			read := func(part ir.Shape, tags string) digest.Ref {
				variable, _ := c.lookup(keyOf(part, tags), false)
				return code.Read(variable, part)
			}
			keep(code, answer, fill(code, shape, in.bundled(shape, true), read), shape, false)
		} else {
			for _, k := range in.fitting(c, keyOf(shape, tags)) {
				variable, _ := c.lookup(k, false)
				held := shape
				if k.typ != shape.Type && in.w.types.methods[k.typ].pkg != nil {
					held = ir.Shape{Class: digest.Pointer, Type: k.typ}
				}
				value := code.Read(variable, held)
				if held != shape {
					value = boxed(code, value, held, shape.Type)
				}
				keep(code, answer, value, shape, false)
			}
		}
		code.Return()
	}
}

// fitting returns the keys that a request for want may be answered from. If nothing
// is provided under want itself, those are the names that the code leaves open, and
// the types that an alias may stand for.
func (in *injector) fitting(c *container, want key) []key {
	var keys []key
	if _, provided := c.lookup(want, false); !provided || want.name == unknownText {
		wanted, isInterface := in.w.types.interfaces[want.typ]
		for outer := c; outer != nil; outer = outer.parent {
			for _, k := range outer.provided {
				set, hasMethods := in.w.types.methods[k.typ]
				openName := strings.Contains(k.name+want.name, unknownText)
				if k.typ == want.typ && openName || isInterface && hasMethods && set.implements(wanted) {
					keys = append(keys, k)
				}
			}
		}
	}
	if len(keys) == 0 {
		return []key{want}
	}
	return keys
}

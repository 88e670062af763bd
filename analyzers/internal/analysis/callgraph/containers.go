package callgraph

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A binding is a function or value that an injection container is given, with
// its annotations.
type binding struct {
	does       catalog.ContainerUse
	at, value  ir.Instr
	fn         *ir.Func
	as         []digest.Symbol
	paramTags  []string
	resultTags []string
}

// A containers writes the code that a program's injection containers stand for.
// Each type that they provide is a package-level variable. All the containers of
// one family of packages are taken for one, which errs towards too many targets.
type containers struct {
	program *ir.Program
	layers  map[digest.Symbol]int // how many decorators each variable has
}

// addContainers makes a function for each binding, such as
//
//	fx.Provide(NewService)    // service = NewService(store, gateway)
//	fx.Decorate(WithLog)      // gateway1 = WithLog(gateway)
func addContainers(p *ir.Program) {
	var bindings []binding
	for _, e := range p.External(ir.Is[catalog.Container]) {
		bindings = append(bindings, bindingsOf(e)...)
	}
	c := &containers{program: p, layers: map[digest.Symbol]int{}}
	// Decorators come first, so that everything else knows which layer is the outermost.
	for _, decorators := range []bool{true, false} {
		for i, b := range bindings {
			if decorators == (b.does == catalog.Decorates) {
				c.write(b, i)
			}
		}
	}
	for _, e := range p.External(ir.Is[catalog.Resolve]) {
		if results := e.Site.Results(); len(results) > 0 {
			e.Resolves = c.variable(e.Site, results[0].Shape(), "")
		}
	}
}

func bindingsOf(e *ir.Edge) []binding {
	role, _ := ir.Role[catalog.Container](e)
	args := e.From(role.From)
	var bindings []binding
	for _, arg := range args {
		values := []ir.Instr{arg}
		if role.Does != catalog.Supplies {
			values = sources(arg, func(*ir.Edge) []ir.Instr { return nil })
		}
		for _, v := range values {
			b := binding{does: role.Does, at: e.Site, value: v}
			b.annotate(args) // as dig's options do
			if call := v.Library(); ir.Is[catalog.Annotate](call) {
				b.annotate(call.Arguments())
				b.value = call.Arguments()[0]
			}
			if bare := b.value.Unboxed(); bare.Op == digest.Closure {
				b.fn = e.Site.Func.Program.Func(bare.Symbol())
			}
			if b.fn != nil || b.does == catalog.Supplies {
				bindings = append(bindings, b)
			}
		}
	}
	return bindings
}

func (b *binding) annotate(args []ir.Instr) {
	for _, arg := range args {
		call := arg.Unboxed().Library()
		role, ok := ir.Role[catalog.Annotation](call)
		if !ok {
			continue
		}
		for _, given := range call.Arguments() {
			switch text := constantText(given, nil); {
			case role.As:
				b.as = append(b.as, given.Unboxed().Type())
			case role.Params:
				b.paramTags = append(b.paramTags, text)
			case role.Tag != "":
				b.resultTags = append(b.resultTags, role.Tag+":"+strconv.Quote(text))
			default:
				b.resultTags = append(b.resultTags, text)
			}
		}
	}
}

// variable returns the name of what is provided under a type and a struct tag.
func (c *containers) variable(at ir.Instr, shape ir.Shape, tag string) digest.Symbol {
	group, _, _ := strings.Cut(reflect.StructTag(tag).Get("group"), ",")
	list := shape.Class == digest.Slice && group == ""
	name := fmt.Sprintf("%s,%s,%s,%t", shape.Type, reflect.StructTag(tag).Get("name"), group, list)
	return digest.NewSymbol(c.program.Family(at.Func.Symbol.Package()), "", "injected("+strings.ReplaceAll(name, ".", "·")+")")
}

func layered(variable digest.Symbol, layer int) digest.Symbol {
	return variable + digest.Symbol(strings.Repeat("'", layer))
}

func tagAt(tags []string, i int) string {
	if i < len(tags) {
		return tags[i]
	}
	return ""
}

func (c *containers) write(b binding, number int) {
	code := c.program.Build(b.at.Func.Symbol+digest.Symbol("$binding"+strconv.Itoa(number)), b.at.Position())
	if b.does == catalog.Supplies {
		value := b.value
		if value.Has(digest.Anything) {
			value = value.Arg(0)
		}
		c.provide(code, b, code.Borrow(ir.Alias{Value: value}), value.Shape(), tagAt(b.resultTags, 0))
		code.Return()
		return
	}
	args := []digest.Ref{code.Borrow(ir.Alias{Value: b.value.Unboxed()})}
	for i := range b.fn.Params() {
		args = append(args, c.inject(code, b, b.fn.Instr(digest.Ref(i)).Shape(), tagAt(b.paramTags, i)))
	}
	var shapes []ir.Shape
	for ret := range b.fn.Each(digest.Return) {
		for _, result := range ret.Operands() {
			shapes = append(shapes, result.Shape())
		}
		break
	}
	for i, result := range code.Call(digest.Instr{Op: digest.Apply}, shapes, args...) {
		if b.does != catalog.Invokes && shapes[i].Class != digest.Error {
			c.provide(code, b, result, shapes[i], tagAt(b.resultTags, i))
		}
	}
	code.Return()
}

// bundled returns the fields of a struct that are injected or provided one by one.
func (c *containers) bundled(shape ir.Shape) []digest.RecordField {
	record := c.program.Record(shape.Type)
	marks := func(field digest.RecordField) bool {
		_, ok := ir.RoleOf[catalog.Bundle](c.program, field.Type)
		return ok
	}
	if record == nil || shape.Class != digest.Struct || !slices.ContainsFunc(record.Fields, marks) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(record.Fields), marks)
}

// inject writes the code that makes an argument.
func (c *containers) inject(code *ir.Builder, b binding, shape ir.Shape, tag string) digest.Ref {
	fields := c.bundled(shape)
	if fields == nil {
		variable := c.variable(b.at, shape, tag)
		return code.Read(layered(variable, c.layers[variable]), shape)
	}
	bundle := code.Op(digest.Alloc, "", shape)
	for _, field := range fields {
		part := ir.Shape{Class: field.Class, Type: field.Type}
		value := c.inject(code, b, part, field.Tag)
		code.Op(digest.Store, "", ir.Shape{}, code.Op(digest.Field, shape.Type.Member(field.Name), part, bundle), value)
	}
	return code.Op(digest.Load, "", shape, bundle)
}

// provide writes the code that keeps a result for others.
func (c *containers) provide(code *ir.Builder, b binding, value digest.Ref, shape ir.Shape, tag string) {
	if fields := c.bundled(shape); fields != nil {
		for _, field := range fields {
			part := ir.Shape{Class: field.Class, Type: field.Type}
			addr := code.Op(digest.Field, shape.Type.Member(field.Name), part, value)
			c.provide(code, b, code.Op(digest.Load, "", part, addr), part, field.Tag)
		}
		return
	}
	if as := b.as; len(as) > 0 {
		b.as = nil
		for _, t := range as {
			boxed, wanted := value, ir.Shape{Class: digest.Dynamic, Type: t}
			if shape.Class != digest.Dynamic {
				boxed = code.Op(digest.Box, shape.Type, wanted, value)
			}
			c.provide(code, b, boxed, wanted, tag)
		}
		return
	}
	variable := c.variable(b.at, shape, tag)
	if b.does == catalog.Decorates {
		c.layers[variable]++
		variable = layered(variable, c.layers[variable])
	}
	addr := code.Op(digest.Global, variable, shape)
	if reflect.StructTag(tag).Get("group") != "" && shape.Class != digest.Slice {
		addr = code.Op(digest.Element, "", shape, addr, code.Op(digest.Opaque, "", ir.Shape{Class: digest.Number}))
	}
	code.Op(digest.Store, "", ir.Shape{}, addr, value)
}

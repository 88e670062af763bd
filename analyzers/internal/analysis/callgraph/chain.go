package callgraph

import (
	"slices"
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// The shapes of the values that a chain passes along.
func anyShape() ir.Shape      { return ir.Shape{Class: digest.Dynamic} }
func functionShape() ir.Shape { return ir.Shape{Class: digest.Function} }

// chain builds the function that runs a route's layers, the last of which is its
// handler. method is set if that is a service.
func (t *routeTable) chain(at ir.Instr, role catalog.Route, route *ir.Route, layers []layer, method digest.Method) *ir.Func {
	for _, middleware := range layers[:len(layers)-1] {
		route.Middleware = append(route.Middleware, middleware.added.Position())
	}
	var inner *ir.Func
	switch role.Chain {
	case catalog.Resume, catalog.ResumeOrFall:
		for _, l := range slices.Backward(layers) {
			inner = t.resume(at, l, inner, role.Chain == catalog.ResumeOrFall)
		}
	case catalog.Intercept:
		for _, l := range slices.Backward(layers) {
			inner = t.intercept(at, l, inner, method)
		}
	}

	// Every route takes what an HTTP handler does, so that a router can serve it.
	b := t.begin(at)
	params := b.Params(anyShape(), ir.Shape{Class: digest.Pointer})
	if inner == nil {
		wrap(b, role.Chain, layers, params, t.arity(layers[len(layers)-1].Value))
	} else {
		args := make([]digest.Ref, inner.Params())
		for i := range args {
			args[i] = b.Op(digest.Opaque, "", ir.Shape{Class: digest.Pointer})
		}
		b.Op(digest.Call, inner.Symbol, ir.Shape{}, args...)
	}
	fn := b.Return()
	fn.Route = route
	return fn
}

func (t *routeTable) begin(at ir.Instr) *ir.Builder {
	t.count++
	return t.w.Build(at.Func.Symbol+digest.Symbol("$route"+strconv.Itoa(t.count)), at.Position())
}

// arity returns how many parameters a handler function has.
func (t *routeTable) arity(handler ir.Instr) int {
	if n := t.w.node(handler); n != nil {
		for _, l := range n.labels {
			if fn := t.w.Func(l.function); fn != nil {
				return fn.Params()
			}
		}
	}
	return 1
}

// wrap writes
//
//	first(second(handler)).ServeHTTP(w, r)
func wrap(b *ir.Builder, chain catalog.Chain, layers []layer, params []digest.Ref, arity int) {
	shape := ir.Shape{Class: digest.Dynamic, Type: catalog.HandlerType}
	if chain == catalog.WrapFunc {
		shape = functionShape()
	}
	last := len(layers) - 1
	handler := b.Borrow(layers[last].Alias)
	for _, l := range slices.Backward(layers[:last]) {
		if l.Value.Unboxed().Class == digest.Function {
			handler = b.Op(digest.Apply, "", shape, b.Borrow(l.Alias), handler)
		} else {
			handler = b.Op(digest.Invoke, l.Value.Type().Member(catalog.WrapMethod), shape, b.Borrow(l.Alias), handler)
		}
	}
	if chain == catalog.WrapHandler {
		handler = b.Op(digest.Same, "", shape, handler)
		b.Op(digest.Invoke, catalog.HandlerType.Member(catalog.HandlerMethod), ir.Shape{}, handler, params[0], params[1])
		return
	}
	args := []digest.Ref{handler}
	for range arity {
		args = append(args, b.Op(digest.Opaque, "", ir.Shape{Class: digest.Pointer}))
	}
	b.Op(digest.Apply, "", ir.Shape{}, args...)
}

// resume writes one step of a chain that goes on through its context's Next:
//
//	c.rest, stopped = rest, false
//	middleware(c)
//	if !stopped { rest(c) }    // only if it falls through
func (t *routeTable) resume(at ir.Instr, l layer, rest *ir.Func, falls bool) *ir.Func {
	b := t.begin(at)
	c := b.Params(ir.Shape{Class: digest.Pointer})[0]
	next := b.Emit(digest.Instr{Op: digest.Const, Flags: digest.Zero}, functionShape())
	if rest != nil {
		next = b.Op(digest.Closure, rest.Symbol, functionShape())
		t.rests = append(t.rests, rest)
	}
	b.Op(digest.Store, "", ir.Shape{}, b.Op(digest.Field, ir.RestField, functionShape(), c), next)
	flag := ir.Shape{Class: digest.Bool}
	stopped := b.Op(digest.Alloc, ir.StoppedMarker, flag)
	b.Op(digest.Apply, "", ir.Shape{}, b.Borrow(l.Alias), c)
	if falls && rest != nil {
		b.Op(digest.If, "", ir.Shape{}, b.Op(digest.Load, "", flag, stopped))
		b.EndBlock(2, 1)
		b.Op(digest.Call, rest.Symbol, ir.Shape{}, c)
		b.EndBlock(2)
	}
	return b.Return()
}

// intercept writes one step of a chain of interceptors, or its end:
//
//	return interceptor(ctx, req, info, rest)
//	return service.Method(ctx, req)
func (t *routeTable) intercept(at ir.Instr, l layer, rest *ir.Func, method digest.Method) *ir.Func {
	b := t.begin(at)
	params := b.Params(anyShape(), anyShape())
	results := []ir.Shape{anyShape(), {Class: digest.Error}}
	if rest == nil {
		service := b.Op(digest.Same, "", ir.Shape{Class: digest.Dynamic, Type: method.Func.Owner()}, b.Borrow(l.Alias))
		call := digest.Instr{Op: digest.Invoke, Symbol: b.Intern(string(method.Func))}
		return b.Return(b.Call(call, results, append([]digest.Ref{service}, params[:min(method.Params, 2)]...)...)...)
	}
	info, next := b.Op(digest.Opaque, "", ir.Shape{Class: digest.Pointer}), b.Op(digest.Closure, rest.Symbol, functionShape())
	return b.Return(b.Call(digest.Instr{Op: digest.Apply}, results, b.Borrow(l.Alias), params[0], params[1], info, next)...)
}

package callgraph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// The shapes of the values that a chain passes along.
func anyShape() ir.Shape      { return ir.Shape{Class: digest.Dynamic} }
func functionShape() ir.Shape { return ir.Shape{Class: digest.Function} }
func pointerShape() ir.Shape  { return ir.Shape{Class: digest.Pointer} }
func handlerShape() ir.Shape  { return ir.Shape{Class: digest.Dynamic, Type: catalog.HandlerType} }

// chain returns the function that runs a route's layers, the last of which is its
// handler. Each layer has a function of its own, which the layer before it is given
// as its next. The first takes what an HTTP handler does, so that a router can serve it.
func (t *routeTable) chain(at ir.Instr, route ir.Route, layers []layer) *ir.Func {
	spelled := fmt.Appendf(nil, "%p %v", at.Instr, route)
	for i, l := range layers {
		if !l.Value.DependsOn(isWiredParam) {
			layers[i].Call = nil // it is the same in every call, so they can share one chain
		}
		spelled = fmt.Appendf(spelled, " %p %p %s", l.Value.Instr, layers[i].Call, l.method.Name)
	}
	key := string(spelled)
	if t.chains[key] != nil {
		return t.chains[key]
	}
	for _, middleware := range layers[:len(layers)-1] {
		route.Middleware = append(route.Middleware, middleware.added.Position())
	}
	var rest *ir.Func
	for i, l := range slices.Backward(layers) {
		caller := catalog.WrapHandler
		if i > 0 {
			caller = layers[i-1].chain
		}
		s := &step{Builder: t.w.Build(t.nameFor(at, route), at.Position()), layer: l, rest: rest}
		rest = s.write(caller, t.body(l.Value))
		rest.Chained, rest.Within = true, &route
		if l.chain == catalog.Resume || l.chain == catalog.ResumeOrFall {
			t.rests[rest] = s.rest
		}
	}
	rest.Route, t.chains[key] = &route, rest
	return rest
}

// nameFor returns a new symbol for a step of a route. A baseline may hold it, so
// it does not depend on the other routes.
func (t *routeTable) nameFor(at ir.Instr, route ir.Route) digest.Symbol {
	name := at.Func.Symbol + "$" + digest.Symbol(undotted(route.Verb+route.Path))
	if t.names[name]++; t.names[name] > 1 {
		return name + digest.Symbol("'"+strconv.Itoa(t.names[name]))
	}
	return name
}

// undotted keeps a text from reading as a member of a type, when it is part of a symbol.
func undotted(text string) string { return strings.ReplaceAll(text, ".", "·") }

// A step writes the function for one layer.
type step struct {
	*ir.Builder
	layer
	rest *ir.Func     // nil for the last
	args []digest.Ref // the request, as this layer takes it
}

// write adds the function, which a layer of the chain caller calls. body is a
// function that the layer may be, or nil.
func (s *step) write(caller catalog.Chain, body *ir.Func) *ir.Func {
	s.args = s.Params(slices.Repeat([]ir.Shape{pointerShape()}, caller.Arity())...)
	if caller != s.chain { // the library converts the request
		s.args = s.opaque(s.chain.Arity())
	}
	var results []digest.Ref
	switch {
	case s.ends:
		results = s.handle(body)
	case s.chain == catalog.Resume, s.chain == catalog.ResumeOrFall:
		results = s.resume()
	case s.chain == catalog.Intercept, s.chain == catalog.InterceptStream:
		// interceptor(ctx, req, info, rest)
		results = s.call(s.yields(), slices.Concat(s.args, s.opaque(1), s.next())...)
	case s.chain == catalog.Around:
		// interceptor(ctx, rest)
		results = s.call(s.yields(), slices.Concat(s.args, s.next())...)
	case s.chain == catalog.WrapHandler:
		// middleware(rest).ServeHTTP(w, r)
		s.serveHTTP(s.call([]ir.Shape{handlerShape()}, s.next()...)[0])
	default:
		// middleware(rest)(c)
		results = s.apply(s.call([]ir.Shape{functionShape()}, s.next()...)[0], s.args...)
	}
	if caller != s.chain {
		results = nil
	}
	return s.Return(results...)
}

func (s *step) opaque(n int) []digest.Ref {
	values := make([]digest.Ref, n)
	for i := range values {
		values[i] = s.Op(digest.Opaque, "", pointerShape())
	}
	return values
}

// next returns the rest of the chain as a function value, in a list of one.
func (s *step) next() []digest.Ref {
	if s.rest == nil {
		return []digest.Ref{s.Emit(digest.Instr{Op: digest.Const, Flags: digest.Zero}, functionShape())}
	}
	return []digest.Ref{s.Op(digest.Closure, s.rest.Symbol, functionShape())}
}

// yields returns the results of the handlers of the layer's chain.
func (s *step) yields() []ir.Shape {
	switch s.chain {
	case catalog.WrapHandler, catalog.ResumeOrFall:
		return nil
	case catalog.WrapUnary, catalog.Intercept, catalog.Around:
		return []ir.Shape{anyShape(), {Class: digest.Error}}
	}
	return []ir.Shape{{Class: digest.Error}}
}

// call calls the layer itself, or its method.
func (s *step) call(results []ir.Shape, args ...digest.Ref) []digest.Ref {
	call, callee := digest.Instr{Op: digest.Apply}, s.Borrow(s.Alias)
	if s.method.Name != "" {
		call = digest.Instr{Op: digest.Invoke, Symbol: s.Intern(string(s.method.Func))}
		callee = s.Op(digest.Same, "", ir.Shape{Class: digest.Dynamic, Type: s.method.Func.Owner()}, callee)
	}
	return s.Call(call, results, append([]digest.Ref{callee}, args...)...)
}

func (s *step) apply(function digest.Ref, args ...digest.Ref) []digest.Ref {
	return s.Call(digest.Instr{Op: digest.Apply}, s.yields(), append([]digest.Ref{function}, args...)...)
}

func (s *step) serveHTTP(handler digest.Ref) {
	handler = s.Op(digest.Same, "", handlerShape(), handler)
	s.Op(digest.Invoke, catalog.HandlerType.Member(catalog.HandlerMethod), ir.Shape{}, handler, s.args[0], s.args[1])
}

// handle writes the call of a handler.
func (s *step) handle(body *ir.Func) []digest.Ref {
	fitted := func(n int) []digest.Ref { return slices.Concat(s.args, s.opaque(n))[:n] }
	switch {
	case s.method.Name != "":
		return s.call(s.yields(), fitted(s.method.Params)...)
	case s.chain == catalog.WrapHandler:
		s.serveHTTP(s.Borrow(s.Alias))
		return nil
	case s.chain == catalog.Around:
		// schema.Exec(ctx)(ctx)
		s.method = digest.Method{Name: catalog.SchemaMethod.Name(), Func: catalog.SchemaMethod}
		return s.apply(s.call([]ir.Shape{functionShape()}, s.args...)[0], s.args...)
	case body != nil:
		return s.call(s.yields(), fitted(body.Params())...)
	}
	return s.call(s.yields(), s.args...)
}

// resume writes one step of a chain that goes on through its context's Next:
//
//	c.rest, stopped = rest, false
//	middleware(c)
//	if !stopped { rest(c) }    // only if it falls through
func (s *step) resume() []digest.Ref {
	c, flag := s.args[0], ir.Shape{Class: digest.Bool}
	s.Op(digest.Store, "", ir.Shape{}, s.Op(digest.Field, ir.RestField, functionShape(), c), s.next()[0])
	stopped := s.Op(digest.Alloc, ir.StoppedMarker, flag)
	results := s.call(s.yields(), c)
	if s.chain == catalog.ResumeOrFall && s.rest != nil {
		s.Op(digest.If, "", ir.Shape{}, s.Op(digest.Load, "", flag, stopped))
		s.EndBlock(2, 1)
		s.Op(digest.Call, s.rest.Symbol, ir.Shape{}, c)
		s.EndBlock(2)
	}
	return results
}

package callgraph

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A routeTable holds the synthetic functions of a program's routes. A router is
// known by the instruction that makes it.
type routeTable struct {
	w       *builder
	uses    map[ir.Instr][]*ir.Edge  // the calls that add middleware to each router
	routes  map[ir.Instr][]*ir.Func  // of each outermost router, with those of the routers within it
	rests   []*ir.Func               // what Next may run
	ends    map[*ir.Route][]ir.Instr // the values that each route's last handler is among
	helpers map[*ir.Func][]*ir.Chain
	count   int
}

// A layer is one middleware or handler, and the call that adds it.
type layer struct {
	ir.Alias
	added ir.Instr
}

// A mount is a router with all that surrounds its routes.
type mount struct {
	root   ir.Instr
	prefix string
	layers []layer
}

// addRoutes makes a function for each registration, such as
//
//	r.Use(auth, once)
//	r.Post("/pay", pay)    // auth(once(pay)).ServeHTTP(w, req)
func addRoutes(w *builder) *routeTable {
	t := &routeTable{
		w: w, uses: map[ir.Instr][]*ir.Edge{}, routes: map[ir.Instr][]*ir.Func{}, ends: map[*ir.Route][]ir.Instr{},
		helpers: map[*ir.Func][]*ir.Chain{},
	}
	for _, use := range w.External(ir.Is[catalog.Use]) {
		for _, router := range routersOf(use.Receiver()) {
			t.uses[router] = append(t.uses[router], use)
		}
	}
	for _, uses := range t.uses {
		slices.SortStableFunc(uses, func(a, b *ir.Edge) int {
			return cmp.Or(cmp.Compare(a.Site.Func.Symbol, b.Site.Func.Symbol), cmp.Compare(a.Site.Pos.Line, b.Site.Pos.Line))
		})
	}
	for _, e := range w.External(ir.Is[catalog.Route]) {
		role, _ := ir.Role[catalog.Route](e)
		for _, call := range t.contextsOf(e.Site.Func, e.Operand(role.Handler)) {
			t.register(e, role, call)
		}
	}
	for _, field := range w.Written(func(s digest.Symbol) bool { return !w.Owns(s) }) {
		_, served := ir.RoleOf[catalog.Route](w.Program, field)
		_, glue := ir.RoleOf[catalog.Glue](w.Program, field)
		for _, store := range w.Stores(field) {
			if served {
				t.chain(store, catalog.Route{}, &ir.Route{}, []layer{{ir.Alias{Value: store.Arg(1)}, store}}, digest.Method{})
			} else if fn := w.Func(store.Arg(1).Symbol()); glue && fn != nil {
				fn.Glue = true
			}
		}
	}
	// A service's registration may be out of sight, as in a framework of the company's own.
	for _, fn := range w.Funcs {
		if owner := fn.Symbol.Owner(); fn.Method && token.IsExported(fn.Symbol.Name()) && w.types.serves(owner) {
			fn.Serves = true
		}
	}
	return t
}

// maxHelpers is how many layers of helpers may lie between a route and its router.
// The routes that come through more are one route, with all their handlers.
const maxHelpers = 4

// contextsOf returns the calls of a helper that registers what it is handed, each
// of which makes a route of its own. Otherwise it returns only nil.
func (t *routeTable) contextsOf(fn *ir.Func, handler ir.Instr) []*ir.Chain {
	if !handler.Valid() {
		return nil
	}
	if !handler.DependsOn(func(in ir.Instr) bool { return in.Op == digest.Param && in.Has(digest.Wired) }) {
		return []*ir.Chain{nil}
	}
	if t.helpers[fn] == nil {
		t.helpers[fn] = chainsTo(fn, maxHelpers)
	}
	return t.helpers[fn]
}

// chainsTo returns the calls of fn, and goes on to the callers of those that only
// pass on a handler.
func chainsTo(fn *ir.Func, depth int) []*ir.Chain {
	passesOn := func(arg ir.Instr) bool {
		return arg.DependsOn(func(in ir.Instr) bool { return in.Op == digest.Param && isHandler(in) })
	}
	var chains []*ir.Chain
	for _, e := range fn.Callers {
		if e.Kind != ir.Direct {
			continue
		}
		outer := []*ir.Chain{nil}
		if depth > 1 && slices.ContainsFunc(e.Arguments(), passesOn) {
			outer = chainsTo(e.Site.Func, depth-1)
		}
		for _, o := range outer {
			chains = append(chains, &ir.Chain{Edge: e, Outer: o})
		}
	}
	if len(chains) == 0 {
		return []*ir.Chain{nil}
	}
	return chains
}

func isHandler(v ir.Instr) bool { return v.Class == digest.Function || v.Type() == catalog.HandlerType }

// within returns v as one call of its function gives it, if it is a parameter.
func within(v ir.Instr, call *ir.Chain) ir.Instr {
	if v.Valid() && call != nil {
		if root, _ := v.Source(); root.Op == digest.Param && !v.Func.Program.Owns(root.Type()) {
			return within(call.Passes(int(root.Index)), call.Outer)
		}
	}
	return v
}

func routersOf(v ir.Instr) []ir.Instr {
	return sources(v, func(e *ir.Edge) []ir.Instr {
		if ir.Is[catalog.Use](e) { // it returns its receiver
			return []ir.Instr{e.Receiver()}
		}
		return nil
	})
}

func (t *routeTable) register(e *ir.Edge, role catalog.Route, call *ir.Chain) {
	mounts := []mount{{root: e.Site}}
	if receiver := e.Receiver(); receiver.Valid() {
		mounts = t.mounts(within(receiver, call), e.Site, nil)
	}
	own := []layer{{ir.Alias{Value: e.Operand(role.Handler), Call: call}, e.Site}}
	if role.Chain == catalog.Resume || role.Chain == catalog.ResumeOrFall {
		own = t.layers(e, role.Handler, call)
	}
	verb := strings.ToUpper(e.Symbol.Name())
	if role.Verb != 0 {
		verb = constantText(e.Operand(role.Verb), call)
	} else if !slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, verb) {
		verb = ""
	}
	if len(own) == 0 {
		return
	}
	at, ends := e.Site, []ir.Instr{own[len(own)-1].Value}
	for outer := call; outer != nil; outer = outer.Outer {
		at, ends = outer.Site, slices.DeleteFunc(outer.Arguments(), func(arg ir.Instr) bool { return !isHandler(arg) })
	}
	for _, m := range mounts {
		layers := slices.Concat(m.layers, t.layers(e, role.Use, call), own)
		if !role.Service {
			route := newRoute(verb, m.prefix, constantText(e.Operand(role.Path), call))
			t.routes[m.root] = append(t.routes[m.root], t.chain(at, role, route, layers, digest.Method{}))
			t.ends[route] = ends
			continue
		}
		service := own[0].Value.Unboxed().Type()
		for _, method := range t.w.types.interfaces[service].methods {
			if token.IsExported(method.Name) {
				route := &ir.Route{Path: strings.TrimSuffix(service.Name(), "Server") + "/" + method.Name}
				method.Func = service.Member(method.Name)
				t.chain(at, role, route, layers, method)
			}
		}
	}
}

// newRoute splits a pattern of net/http's, which may start with its verb.
func newRoute(verb, prefix, pattern string) *ir.Route {
	if method, rest, ok := strings.Cut(pattern, " "); ok {
		verb, pattern = method, strings.TrimSpace(rest)
	}
	if pattern == "{}" {
		pattern = ""
	}
	if pattern != "" && prefix != "" {
		prefix, pattern = strings.TrimSuffix(prefix, "/"), "/"+strings.TrimPrefix(pattern, "/")
	}
	return &ir.Route{Verb: verb, Path: prefix + pattern}
}

// mounts returns each router that v may be, with the middleware that it has when
// at runs. inner holds the routers within it, so that a cycle ends.
func (t *routeTable) mounts(v, at ir.Instr, inner []ir.Instr) []mount {
	var found []mount
	for _, router := range routersOf(v) {
		if slices.Contains(inner, router) {
			continue
		}
		maker := router.Library()
		role, nested := ir.Role[catalog.Subrouter](maker)
		outer := []mount{{root: router}}
		if nested && maker.Receiver().Valid() {
			outer = t.mounts(maker.Receiver(), router, append(slices.Clip(inner), router))
		}
		var own []layer
		if nested {
			own = t.layers(maker, role.Use, nil)
		}
		for _, use := range t.uses[router] {
			role, _ := ir.Role[catalog.Use](use)
			if role.Late || use.Site.Func != at.Func || use.Site.Precedes(at) {
				own = append(own, t.layers(use, role.From, nil)...)
			}
		}
		for _, m := range outer {
			m.prefix = newRoute("", m.prefix, constantText(maker.Operand(role.Prefix), nil)).Path
			m.layers = slices.Concat(m.layers, own)
			// One mount for each outermost router and prefix keeps their number linear.
			if !slices.ContainsFunc(found, func(old mount) bool {
				return old.root == m.root && old.prefix == m.prefix && slices.Equal(old.layers, m.layers)
			}) {
				found = append(found, m)
			}
		}
	}
	if len(found) == 0 {
		return []mount{{root: at}}
	}
	return found
}

// layers returns the middleware that a call is given from one argument on. A
// library's own is left out, and so is taken to pass each request on once.
func (t *routeTable) layers(e *ir.Edge, from catalog.Operand, call *ir.Chain) []layer {
	carried := func(option *ir.Edge) []ir.Instr {
		if role, ok := ir.Role[catalog.Carry](option); ok {
			return option.From(role.From)
		}
		return nil
	}
	var layers []layer
	for _, arg := range e.From(from) {
		values := []ir.Instr{arg}
		if arg.Class == digest.Slice || arg.Unboxed().Class == digest.Dynamic {
			values = listed(within(arg, call), carried)
		}
		for _, v := range values {
			if alias := (ir.Alias{Value: v}); t.hasBody(v) {
				if v.Func == e.Site.Func {
					alias.Call = call
				}
				layers = append(layers, layer{alias, e.Site})
			}
		}
	}
	return layers
}

// listed returns the elements of a list of middleware or options. It stops at
// each function, so that what a constructor captured is still found through its call.
func listed(list ir.Instr, carried func(*ir.Edge) []ir.Instr) []ir.Instr {
	var found []ir.Instr
	seen := map[ir.Instr]bool{}
	var visit func(ir.Instr)
	visit = func(v ir.Instr) {
		if !v.Valid() || seen[v] {
			return
		}
		seen[v] = true
		parts := slices.Concat(stepBack(v), carried(v.Library()))
		if v.Class == digest.Function || len(parts) == 0 {
			found = append(found, v)
			return
		}
		for _, part := range parts {
			visit(part)
		}
	}
	visit(list)
	return found
}

func (t *routeTable) hasBody(v ir.Instr) bool {
	n := t.w.node(v)
	return n != nil && slices.ContainsFunc(n.labels, func(l *label) bool {
		return t.w.Func(l.function) != nil || t.w.Owns(l.concrete)
	})
}

// connect adds the edges from each call that serves a router to its routes, and
// from each Next to the rest of its chain.
func (t *routeTable) connect() {
	w := t.w
	serve := func(site ir.Instr) {
		for _, router := range routersOf(site.Arg(0)) {
			for _, route := range t.routes[router] {
				w.link(ir.Edge{Site: site, Symbol: route.Symbol, Func: route, Via: site.Arg(0), Router: router})
			}
		}
	}
	for _, site := range w.dynamic {
		if site.Op == digest.Invoke && site.Symbol() == catalog.HandlerType.Member(catalog.HandlerMethod) {
			serve(site)
		}
	}
	for _, e := range w.External(ir.Is[catalog.Dispatch]) {
		if e.Site.Op == digest.Call {
			serve(e.Site)
		}
	}
	rest := w.Path(ir.Selector{Name: ir.RestField.Name(), Owner: ir.RestField.Owner(), Class: digest.Function}, nil)
	for _, e := range w.External(ir.Is[catalog.Next]) {
		for _, fn := range t.rests {
			w.link(ir.Edge{Site: e.Site, Symbol: fn.Symbol, Func: fn, Via: e.Receiver(), Part: rest})
		}
	}
	w.scanNew()
}

// nameHandlers tells each route which functions it may end in, if they are all visible.
func (t *routeTable) nameHandlers() {
	for route, values := range t.ends {
		var handlers []*ir.Func
		for _, v := range values {
			if n := t.w.node(v); n != nil {
				for _, l := range n.labels {
					if l.function != "" || l.concrete != "" && v.Unboxed().Class != digest.Function {
						handlers = append(handlers, t.w.Func(cmp.Or(l.function, l.concrete.Member(catalog.HandlerMethod))))
					}
				}
			}
		}
		if !slices.Contains(handlers, nil) {
			route.Handlers = handlers
		}
	}
}

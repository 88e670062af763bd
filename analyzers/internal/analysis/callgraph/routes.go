package callgraph

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A routeTable holds the synthetic functions of a program's routes.
type routeTable struct {
	w       *builder
	routers map[ir.Alias][]ir.Alias // that each value may be
	uses    map[ir.Alias][]use      // the middleware of each router
	parents map[ir.Alias][]use      // the calls that mount each router in another
	routes  map[ir.Instr][]served   // of each outermost router and those within it; none is the default one
	chains  map[string]*ir.Func     // by all that goes into them
	names   map[digest.Symbol]int   // how many steps have each
	ends    map[*ir.Route][]layer   // the handlers of each route
	rests   map[*ir.Func]*ir.Func   // what Next runs within each step
}

// A served is a route of the router that one call of its maker's function makes.
type served struct {
	route  *ir.Func
	madeBy *ir.Edge
}

// addRoutes makes a function for each registration, such as
//
//	r.Use(auth, once)
//	r.Post("/pay", pay)    // auth(once(pay)).ServeHTTP(w, req)
func addRoutes(w *builder) *routeTable {
	t := &routeTable{
		w:       w,
		routers: map[ir.Alias][]ir.Alias{},
		uses:    map[ir.Alias][]use{},
		parents: map[ir.Alias][]use{},
		routes:  map[ir.Instr][]served{},
		ends:    map[*ir.Route][]layer{},
		names:   map[digest.Symbol]int{},
		rests:   map[*ir.Func]*ir.Func{},
		chains:  map[string]*ir.Func{},
	}
	t.collectUses()
	for _, e := range w.External(func(e *ir.Edge) bool { _, ok := routeRole(e); return ok }) {
		role, _ := routeRole(e)
		for _, view := range viewsOf(e.Site, e.From(role.Handler)) {
			t.register(e, role, view)
		}
	}
	for _, field := range w.Written(func(s digest.Symbol) bool { return !w.Owns(s) }) {
		_, isServer := ir.RoleOf[catalog.Route](w.Program, field)
		_, isGlue := ir.RoleOf[catalog.Glue](w.Program, field)
		for _, store := range w.Stores(field) {
			if isServer {
				t.chain(store, ir.Route{}, []layer{{Alias: ir.Alias{Value: store.Arg(1)}, ends: true}})
			} else if fn := w.Func(store.Arg(1).Symbol()); isGlue && fn != nil {
				markGlue(fn)
			}
		}
	}
	return t
}

func markGlue(fn *ir.Func) {
	fn.Glue = true
	for closure := range fn.Each(digest.Closure) {
		if inner := fn.Program.Func(closure.Symbol()); inner != nil && !inner.Glue && fn.Encloses(inner) {
			markGlue(inner)
		}
	}
}

// routeRole returns the role of a call that registers a route. The code that is
// generated for a service may be in a dependency, and is then known by its shape.
func routeRole(e *ir.Edge) (catalog.Route, bool) {
	if role, ok := ir.Role[catalog.Route](e); ok || e.Site.Op != digest.Call || len(e.Site.Args) != 2 {
		return role, ok
	}
	return catalog.GeneratedRoute(e.Symbol.Name(), e.Site.Arg(0).Type(), e.Site.Arg(1).Type())
}

func (t *routeTable) register(e *ir.Edge, role catalog.Route, w view) {
	for _, end := range t.endpoints(e, role, w) {
		own := slices.Concat(t.layersOf(e.From(role.Use), w, end.chain), end.layers)
		for _, m := range t.mountsOf(e, role, w, end.chain) {
			route := end.route
			route.Blurred = m.blurred
			route.Verb, route.Path = cmp.Or(route.Verb, m.verb), joinPaths(m.prefix, route.Path)
			all := slices.DeleteFunc(slices.Concat(m.layers, own), func(l layer) bool {
				return !covers(l.prefix, route.Path)
			})
			middleware := all[:len(all)-len(end.layers)]
			slices.SortStableFunc(middleware, func(a, b layer) int { return cmp.Compare(a.rank, b.rank) })
			t.serveChain(m, w, route, all, end)

			// What only some settings add may be missing, and then the route is another.
			certain := slices.DeleteFunc(slices.Clone(all[:len(all)-1]), func(l layer) bool {
				return l.varies || isOptional(l.gates, e.Site, w.at, m.root.Value)
			})
			if len(certain) < len(all)-1 {
				t.serveChain(m, w, route, append(certain, all[len(all)-1]), end)
			}
		}
	}
}

// mountsOf returns the ways to the route that a call registers.
func (t *routeTable) mountsOf(e *ir.Edge, role catalog.Route, w view, chain catalog.Chain) []mount {
	itself := ir.Alias{Value: e.Site, Call: chainOf(innermost(w.of(e.Site).Call))}
	router := w.of(e.Operand(cmp.Or(role.Router, catalog.Receiver)))
	if ir.Is[catalog.Subrouter](e) { // a server that is made for its handler
		router = itself
	}
	at := use{call: e, view: w}.site()
	search := &mountSearch{routeTable: t, view: w, chain: chain}
	mounts := search.mounts(router, at, at)
	if len(mounts) == 0 {
		mounts = []mount{{root: itself}}
	}
	if len(mounts) > MaxWays || search.steps > MaxMounts || search.unordered || w.merged && len(mounts) > 1 {
		mounts = blur(mounts)
	}
	if role.Default {
		mounts[0].root = ir.Alias{}
	}
	if results := e.Site.Results(); role.Returns && router != itself && len(results) > 0 {
		for i := range mounts {
			mounts[i].root = ir.Alias{Value: results[len(results)-1], Call: itself.Call}
		}
	}
	return mounts
}

func (t *routeTable) serveChain(m mount, w view, route ir.Route, layers []layer, end endpoint) {
	s, router := served{t.chain(w.at, route, layers), innermost(m.root.Call)}, m.root.Value
	if !slices.Contains(t.routes[router], s) {
		t.routes[router] = append(t.routes[router], s)
	}
	t.ends[s.route.Route] = end.layers
}

// nameHandlers tells each route which functions it may end in, if they are all visible.
func (t *routeTable) nameHandlers() {
	for route, layers := range t.ends {
		var handlers []*ir.Func
		for _, l := range layers {
			handlers = append(handlers, t.handlersOf(l)...)
		}
		if !slices.Contains(handlers, nil) {
			route.Handlers = handlers
		}
	}
}

// handlersOf returns what a layer may run, with nil for what is not visible.
func (t *routeTable) handlersOf(l layer) []*ir.Func {
	values := []ir.Instr{l.Value}
	onlyWraps := !l.Value.DependsOn(func(v ir.Instr) bool { return v.Op == digest.Closure || v.Op == digest.Apply })
	if calls := edgesOf(l.Call); len(calls) > 0 && l.method.Name == "" && onlyWraps {
		// What a helper wraps may be any of its callers' handlers. Only this caller's counts.
		values = slices.DeleteFunc(calls[len(calls)-1].Arguments(), func(arg ir.Instr) bool { return !isHandler(arg) })
	}
	var handlers []*ir.Func
	for _, v := range values {
		v = unwrapped(v)
		n := t.w.node(v)
		for i := 0; n != nil && i < len(n.labels); i++ {
			if label := n.labels[i]; label.function != "" {
				handlers = append(handlers, t.w.Func(label.function))
			} else if v.Unboxed().Class != digest.Function {
				handlers = append(handlers,
					t.w.Func(label.concrete.Member(cmp.Or(l.method.Name, catalog.HandlerMethod))))
			}
		}
	}
	return handlers
}

func isHandler(v ir.Instr) bool { return v.Class == digest.Function || v.Type() == catalog.HandlerType }

// unwrapped returns the handler within the middleware that is applied where v is written.
func unwrapped(v ir.Instr) ir.Instr {
	for v.Unboxed().Op.IsCall() {
		inner := slices.DeleteFunc(v.Unboxed().Arguments(), func(arg ir.Instr) bool { return !isHandler(arg) })
		if len(inner) != 1 {
			break
		}
		v = inner[0]
	}
	return v
}

// connect adds the edges from each call that serves a router to its routes, and
// from each Next to the rest of its chain.
func (t *routeTable) connect() {
	w := t.w
	w.scanNew()
	for _, site := range w.dynamic {
		if site.Op == digest.Invoke && site.Symbol() == catalog.HandlerType.Member(catalog.HandlerMethod) {
			t.dispatch(site)
		}
	}
	for _, e := range w.External(ir.Is[catalog.Dispatch]) {
		if e.Site.Op == digest.Call {
			t.dispatch(e.Site)
		}
	}
	rest := w.Path(ir.Selector{Name: ir.RestField.Name(), Owner: ir.RestField.Owner(), Class: digest.Function}, nil)
	for _, e := range w.External(ir.Is[catalog.Next]) {
		for _, fn := range t.restsOf(e.Site) {
			w.link(ir.Edge{Site: e.Site, Symbol: fn.Symbol, Func: fn, Via: e.Receiver(), Part: rest})
		}
	}
	// A handler that starts the routing over is taken to come back to itself.
	for _, e := range w.External(ir.Is[catalog.Restart]) {
		if fn := e.Site.Func; fn.Params() == 1 {
			w.link(ir.Edge{Site: e.Site, Symbol: fn.Symbol, Func: fn})
		}
	}
	w.scanNew()
}

// restsOf returns what a call of Next may run: the rest of each chain that has a step
// whose middleware leads to the call.
func (t *routeTable) restsOf(next ir.Instr) []*ir.Func {
	var rests []*ir.Func
	seen := map[*ir.Func]bool{next.Func: true}
	for todo := []*ir.Func{next.Func}; len(todo) > 0; todo = todo[1:] {
		for _, e := range todo[0].Callers {
			caller := e.Site.Func
			if seen[caller] {
				continue
			}
			if seen[caller] = true; !caller.Chained {
				todo = append(todo, caller)
			} else if t.rests[caller] != nil {
				rests = append(rests, t.rests[caller])
			}
		}
	}
	return rests
}

// dispatch links a call of ServeHTTP to the routes of the routers that its receiver may be.
func (t *routeTable) dispatch(site ir.Instr) {
	for _, router := range sources(ir.Alias{Value: site.Arg(0)}, stepBack) {
		routes := t.routes[router.Value]
		if router.Value.Op == digest.Global && router.Value.Symbol() == catalog.DefaultRouter {
			routes = slices.DeleteFunc(slices.Clone(t.routes[ir.Instr{}]), func(s served) bool {
				return t.w.Family(s.route.Symbol.Package()) != t.w.Family(site.Func.Symbol.Package())
			})
		}
		for _, s := range routes {
			if router.Call == nil || s.madeBy == nil || router.Call.Edge == s.madeBy {
				e := ir.Edge{Site: site, Symbol: s.route.Symbol, Func: s.route, Via: site.Arg(0)}
				e.Router, e.MadeBy = router.Value, s.madeBy
				t.w.link(e)
			}
		}
	}
}

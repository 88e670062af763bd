package callgraph

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A use is one run of a call that adds middleware, or another router, to a router.
type use struct {
	call   *ir.Edge
	view   view
	prefix string
}

// site returns the call that says when u runs.
func (u use) site() ir.Instr {
	if u.view.cursor.Valid() {
		return u.call.Site
	}
	return u.view.at
}

// A mount is a router with all that surrounds its routes.
type mount struct {
	root         ir.Alias // the outermost router
	verb, prefix string
	layers       []layer
	blurred      bool // it may have more layers
}

// How many routers are looked at for one route, and how many ways through them are kept.
// Past either, which middleware the route has is unknown.
const (
	MaxMounts = 256
	MaxWays   = 16
)

// blur returns a mount with no middleware for each outermost router of some.
func blur(mounts []mount) []mount {
	var blurred []mount
	for _, m := range mounts {
		if !slices.ContainsFunc(blurred, func(old mount) bool { return old.root == m.root }) {
			blurred = append(blurred, mount{root: m.root, blurred: true})
		}
	}
	return blurred
}

// collectUses notes the middleware of each router, in the order in which it is
// added, and which routers are mounted in others.
func (t *routeTable) collectUses() {
	for _, e := range t.w.External(ir.Is[catalog.Use]) {
		role, _ := ir.Role[catalog.Use](e)
		for _, w := range viewsOf(e.Site, e.From(role.From)) {
			for _, router := range t.routersOf(w.of(e.Receiver())) {
				u := use{call: e, view: w.inside(router)}
				if role.ByPrefix {
					router, u.prefix = t.appOf(router, prefixIn(e, w))
				}
				t.addUse(router, u)
			}
		}
	}
	for _, e := range t.w.External(ir.Is[catalog.Mount]) {
		role, _ := ir.Role[catalog.Mount](e)
		if inner := e.Operand(role.Router); inner.Valid() && inner.Unboxed().Class == digest.Pointer {
			w := view{at: e.Site}
			for _, router := range t.routersOf(w.of(inner)) {
				t.parents[router] = append(t.parents[router], use{e, w, prefixIn(e, w)})
			}
		}
	}
}

func (t *routeTable) addUse(router ir.Alias, u use) {
	uses := t.uses[router]
	i := slices.IndexFunc(uses, func(old use) bool {
		later, _ := isLater(old.site(), u.site())
		return later
	})
	if i < 0 {
		i = len(uses)
	}
	t.uses[router] = slices.Insert(uses, i, u)
}

// prefixIn returns the first argument of a call, if that is a text.
func prefixIn(e *ir.Edge, w view) string {
	if first := e.Operand(catalog.Arg(0)); first.Valid() && first.Unboxed().Class == digest.Text {
		return w.text(first)
	}
	return ""
}

// appOf returns the router that a group belongs to, and the whole of a prefix
// within that group. It stops at a group that may be in several.
func (t *routeTable) appOf(router ir.Alias, prefix string) (ir.Alias, string) {
	for range MaxMounts {
		maker, w := router.Value.Library(), view{}.inside(router)
		role, nested := ir.Role[catalog.Subrouter](maker)
		if !nested {
			break
		}
		outer := t.routersOf(w.of(maker.Receiver()))
		if len(outer) != 1 {
			break
		}
		router, prefix = outer[0], joinPaths(w.text(maker.Operand(role.Prefix)), prefix)
	}
	return router, prefix
}

func (t *routeTable) routersOf(v ir.Alias) []ir.Alias {
	routers, known := t.routers[v]
	if !known {
		routers = objectsOf(v)
		t.routers[v] = routers
	}
	return routers
}

// A mountSearch finds the ways to one route.
type mountSearch struct {
	*routeTable
	view  view
	chain catalog.Chain
	inner []ir.Alias // the routers on the way so far, so that a cycle ends
	steps int

	unordered bool // it is not known whether some middleware is added in time
}

// mounts returns each router that v may be, with the middleware that it has for a
// route. The route or its group is added by the call at, and the route or its app
// by the call last.
func (s *mountSearch) mounts(v ir.Alias, at, last ir.Instr) []mount {
	var found []mount
	for _, router := range s.routersOf(v) {
		if slices.Contains(s.inner, router) {
			continue
		}
		if s.steps++; s.steps > MaxMounts {
			return append(found, mount{root: router})
		}
		s.inner = append(s.inner, router)
		for _, m := range s.around(router, last) {
			m.layers = slices.Concat(m.layers, s.used(router, m.prefix, at, last))
			found = append(found, m)
		}
		s.inner = s.inner[:len(s.inner)-1]
	}
	return found
}

// around returns what a router has from the call that makes it, and from the routers that it is in.
func (s *mountSearch) around(router ir.Alias, last ir.Instr) []mount {
	maker, w := router.Value.Library(), s.view.inside(router)
	role, nested := ir.Role[catalog.Subrouter](maker)
	var outer []mount
	if nested {
		outer = s.mounts(w.of(maker.Receiver()), router.Value, last)
	}
	for _, parent := range s.parents[router] {
		for _, m := range s.mounts(parent.view.of(parent.call.Receiver()), parent.site(), parent.site()) {
			m.prefix = joinPaths(m.prefix, parent.prefix)
			outer = append(outer, m)
		}
	}
	if len(outer) == 0 {
		outer = []mount{{root: router}}
	}
	for i := 0; nested && i < len(outer); i++ {
		m := &outer[i]
		w.at = router.Value
		if verbs := maker.From(role.Verb); len(verbs) == 1 && catalog.IsVerb(w.text(verbs[0])) {
			m.verb = w.text(verbs[0])
		}
		m.prefix = joinPaths(m.prefix, w.text(maker.Operand(role.Prefix)))
		m.layers = slices.Concat(m.layers, s.layersOf(maker.From(role.Use), w, s.chain))
	}
	return outer
}

// used returns the middleware that has been added to a router in time for a route.
func (s *mountSearch) used(router ir.Alias, prefix string, at, last ir.Instr) []layer {
	var layers []layer
	for _, u := range s.uses[router] {
		role, _ := ir.Role[catalog.Use](u.call)
		deadline := at
		if role.ByPrefix {
			deadline = last
		}
		if !role.Late {
			later, cut := isLater(u.site(), deadline)
			if s.unordered = s.unordered || cut; later {
				continue
			}
		}
		gates := slices.DeleteFunc(gatesAbove(u.site()), testsForNil)
		for _, l := range s.layersOf(u.call.From(role.From), u.view, s.chain) {
			l.rank, l.gates = l.rank+role.Rank, slices.Concat(l.gates, gates)
			if role.ByPrefix {
				l.prefix = joinPaths(prefix, u.prefix)
			}
			layers = append(layers, l)
		}
	}
	return layers
}

func joinPaths(prefix, rest string) string {
	if prefix == "" || rest == "" {
		return prefix + rest
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(rest, "/")
}

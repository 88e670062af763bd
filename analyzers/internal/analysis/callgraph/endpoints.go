package callgraph

import (
	"go/token"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An endpoint is what a registration serves, before any router adds to it.
type endpoint struct {
	route  ir.Route
	chain  catalog.Chain
	layers []layer // the last is its handler
}

// endpoints returns one endpoint for a handler, and one for each method of a service.
func (t *routeTable) endpoints(e *ir.Edge, role catalog.Route, w view) []endpoint {
	handler := layer{Alias: w.of(e.Operand(role.Handler)), chain: role.Chain, ends: true, added: w.at}
	if !handler.Value.Valid() || handler.Value.Op == digest.Const {
		return nil
	}
	if role.Service {
		return t.methods(e, role, handler)
	}
	layers := []layer{handler.unadapted()}
	if role.Chain == catalog.Resume || role.Chain == catalog.ResumeOrFall {
		if layers = t.layersOf(e.From(role.Handler), w, role.Chain); len(layers) == 0 {
			return nil
		}
	}
	route := ir.Route{Verb: verbOf(e, role, w), Path: w.text(e.Operand(role.Path))}
	if verb, path, ok := strings.Cut(route.Path, " "); ok { // a pattern of net/http's
		if route.Path = strings.TrimSpace(path); catalog.IsVerb(verb) {
			route.Verb = verb
		}
	}
	if route.Path == unknownText {
		route.Path = ""
	}
	if role.Chain == catalog.WrapUnary || role.Chain == catalog.WrapStream {
		route.Procedure = route.Path
	}
	return []endpoint{{route, role.Chain, layers}}
}

// verbOf returns the one HTTP method that a registration is for, or "".
func verbOf(e *ir.Edge, role catalog.Route, w view) string {
	verb := strings.ToUpper(e.Symbol.Name())
	if role.Verb != 0 {
		verb = w.text(e.Operand(role.Verb))
	}
	// r.HandleFunc(path, handler).Methods(verb)
	for _, user := range e.Site.Users() {
		if later, _ := ir.Role[catalog.Subrouter](user.Library()); later.Verb != 0 && len(user.Arguments()) == 1 {
			verb = w.text(user.Library().Operand(later.Verb))
		}
	}
	if !catalog.IsVerb(verb) {
		return ""
	}
	return verb
}

// methods returns the endpoints of a service: the methods of its interface or, if
// that is out of sight, those of its implementation that look the part.
func (t *routeTable) methods(e *ir.Edge, role catalog.Route, service layer) []endpoint {
	declared := e.Operand(role.Handler).Unboxed().Type()
	set, visible := t.w.types.interfaces[declared]
	if !visible {
		declared = e.Operand(role.Handler).Type()
		for _, s := range sources(service.Alias, stepBack) {
			set = t.w.types.methods[s.Value.Symbol()]
		}
	}
	name := strings.TrimSuffix(strings.TrimSuffix(declared.Name(), "Server"), "Handler")
	fullName := serviceName(e)

	var found []endpoint
	for _, method := range set.methods {
		streams, ok := catalog.RemoteMethod(method.Name, set.pkg.Strings[method.Signature])
		if !token.IsExported(method.Name) || !ok && !visible {
			continue
		}
		end := endpoint{route: ir.Route{Path: name + "/" + method.Name}, chain: role.Chain}
		if fullName != "" {
			end.route.Procedure = "/" + fullName + "/" + method.Name
		}
		if streams {
			end.chain = role.Chain.Streaming()
		}
		service.chain, service.method = end.chain, method
		service.method.Func = declared.Member(method.Name)
		end.layers = []layer{service}
		found = append(found, end)
	}
	return found
}

// serviceName returns the name in the description that a gRPC service is registered with, or "".
func serviceName(e *ir.Edge) string {
	for _, store := range e.Site.Func.Program.Stores(catalog.ServiceNameField) {
		for _, description := range sources(ir.Alias{Value: e.Operand(catalog.Arg(0))}, stepToStruct) {
			if root, _ := store.Arg(0).Place(); root == description.Value ||
				root.Op == digest.Global && root.Symbol() == description.Value.Symbol() {
				return view{}.text(store.Arg(1))
			}
		}
	}
	return ""
}

// stepToStruct is stepBack, but stops at a package-level struct that is filled in place.
func stepToStruct(v ir.Alias) []ir.Alias {
	if v.Value.Op != digest.Global {
		return stepBack(v)
	}
	whole := slices.DeleteFunc(slices.Clone(v.Value.Func.Program.Stores(v.Value.Symbol())), func(store ir.Instr) bool {
		return store.Arg(0).Op != digest.Global
	})
	return beside(v, stored(whole)...)
}

// markHandlers notes the methods that serve requests even if no registration of
// them is in sight, as in a framework of the company's own.
func (w *builder) markHandlers() {
	for _, fn := range w.Funcs {
		set := w.types.methods[fn.Symbol.Owner()]
		if method, ok := set.find(fn.Symbol.Name()); ok && fn.Method && w.types.serves(fn.Symbol.Owner()) {
			_, fn.Serves = catalog.RemoteMethod(method.Name, set.pkg.Strings[method.Signature])
		}
	}
	for _, pkg := range w.Packages {
		if !slices.Contains(pkg.Imports, catalog.GraphQLPackage) {
			continue
		}
		for _, body := range pkg.Funcs {
			for call := range w.Func(body.Symbol).Each(digest.Invoke) {
				field, ok := catalog.ResolvedField(call.Symbol())
				for _, e := range call.Edges() {
					if ok && e.Func != nil && call.Symbol().Package() == pkg.Path {
						e.Func.Serves, e.Func.Resolves = true, field
					}
				}
			}
		}
	}
}

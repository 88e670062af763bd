package conformance

import (
	"go/types"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// fitWiring is fit for the roles of routers and injection containers.
func (u *use) fitWiring(role catalog.Role) {
	isText := either(isString, listOf(isString))
	switch r := role.(type) {
	case catalog.Route:
		if u.sig == nil {
			u.expect(isHandler(u.obj.Type()), "the field holds no handler")
			return
		}
		u.want("Verb", r.Verb, isText)
		u.want("Path", r.Path, isText)
		u.want("Handler", r.Handler, either(isHandler, has("Exec")))
		u.want("Use", r.Use, isMiddleware)
		verbs := []string{"", "method", "methods", "httpMethod"} // an interface may name no parameters
		u.expect(r.Verb == 0 || slices.Contains(verbs, u.name(r.Verb)), "Verb is not the verb")
		u.expect(!r.Returns || u.returns(isHandler), "it returns no handler")
	case catalog.Use:
		u.want("From", r.From, isMiddleware)
	case catalog.Carry:
		u.want("From", r.From, isMiddleware)
		u.expect(u.returns(isMiddleware), "it returns no option")
	case catalog.Subrouter:
		u.want("Verb", r.Verb, isText)
		u.want("Prefix", r.Prefix, isString)
		u.want("Use", r.Use, isMiddleware)
		u.want("Func", r.Func, isFunc)
		u.expect(u.returns(isShared), "it returns no router")
	case catalog.Mount:
		u.want("Router", r.Router, isShared)
	case catalog.Adapt:
		u.want("its argument", catalog.Arg(0), isShared)
		u.expect(u.returns(isHandler), "it returns no handler")
	case catalog.Dispatch:
		u.want("its second argument", catalog.Arg(1), is("*net/http.Request"))
	case catalog.Glue:
		u.expect(isFunc(u.obj.Type()), "the field holds no function")
	case catalog.Container:
		u.want("In", r.In, isShared)
		u.want("Name", r.Name, isString)
		u.want("From", r.From, either(isFunc, isAny, isTypeParam))
	case catalog.Module:
		u.want("From", r.From, isShared)
	case catalog.Resolve:
		u.want("In", r.In, isShared)
		u.want("Name", r.Name, isString)
		u.expect(u.returns(isValue), "it returns nothing")
	case catalog.Iterates:
		u.want("List", r.List, isSlice)
	case catalog.Holds:
		u.want("Value", r.Value, isShared)
	}
}

func isHandler(t types.Type) bool { return either(isFunc, isAny, has("ServeHTTP"))(t) }

// isMiddleware accepts a function, or an object or option that may hold one.
func isMiddleware(t types.Type) bool { return either(isFunc, isA[*types.Interface])(t) }

func listOf(fits predicate) predicate {
	return func(t types.Type) bool {
		list, ok := t.Underlying().(*types.Slice)
		return ok && fits(list.Elem())
	}
}

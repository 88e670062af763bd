package catalog

import (
	"go/token"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Roles of routers and RPC servers. The call graph turns each registration into
// functions that run the route's middleware and handler in their order.
type (
	// Route marks a function that registers a handler. On a field, it says that
	// whatever is stored there is served.
	Route struct {
		Chain   Chain
		Router  Operand // if zero, its receiver or, if it is a Subrouter too, its result
		Verb    Operand // if zero, a function's name that is an HTTP method is the verb
		Path    Operand
		Handler Operand // with the Resume chains, the first of a list that ends in the handler
		Use     Operand // the first of the middleware or options of this route alone
		Default bool    // its router is DefaultRouter
		Service bool    // Handler is an object, and each method of its interface is a route
		Returns bool    // the route is the function's last result, to be served by an HTTP router
	}

	// Use marks a method that adds middleware to its receiver, from the argument
	// From on. It applies to the routes that come later or, if Late, to all.
	Use struct {
		From Operand
		Late bool
		Rank int // middleware of a lower rank runs first, whenever it is added
		// ByPrefix says that it applies to the routes of the whole app whose paths
		// start with the receiver's prefix, and with the first argument if that is a text.
		ByPrefix bool
	}

	// Subrouter marks a function that makes a router, within its receiver if it has one.
	Subrouter struct {
		Verb   Operand
		Prefix Operand
		Use    Operand // the first of its own middleware or options
		Func   Operand // a function that is given the new router
	}

	// Tune marks a method that returns its receiver, a router, with the same routes and middleware.
	Tune struct{}

	// Mount marks a method that puts the routes of the operand Router among its
	// receiver's, under its first argument if that is a text.
	Mount struct{ Router Operand }

	// Carry marks a function whose result is an option that holds the middleware or
	// options from the argument From on.
	Carry struct {
		From Operand
		Only Chain // the one that they are for, or zero for any
		Rank int   // as in Use
	}

	// Adapt marks a function that makes a handler of net/http's, its one argument,
	// fit another router.
	Adapt struct{ Middleware bool }

	// Dispatch marks a method that runs the routes of its receiver.
	Dispatch struct{}

	// Next marks a method that runs the rest of a Resume chain.
	Next struct{}

	// Abort marks a method that keeps the rest of a ResumeOrFall chain from running.
	Abort struct{}

	// Restart marks a method that sends a request through its router again.
	Restart struct{}

	// Asks marks a field or method that holds a request's verb or, if Procedure is
	// set, the full name of the method that it calls.
	Asks struct{ Procedure bool }

	// Served marks a type that only a request's handler is given, or a function
	// that only such a handler calls.
	Served struct{}

	// Glue marks a field that holds generated code between a server and its
	// handlers. A Route stands for that code, so it starts no flow.
	Glue struct{}
)

// A Chain says how a router runs a route's middleware.
type Chain int

// The chains.
const (
	WrapHandler     Chain = iota // each takes and returns an http.Handler
	WrapFunc                     // each takes and returns a function, as in echo
	WrapUnary                    // likewise, or a method of it does, as in Connect
	WrapStream                   // only a method of it does
	Resume                       // each is given a context, and goes on with its Next
	ResumeOrFall                 // likewise, but returning without Abort goes on too
	Intercept                    // each is given the request, a description and the next, as in gRPC
	InterceptStream              // likewise, for a stream
	Around                       // each is given a context and the next, as in gqlgen
)

// Arity returns how many parameters the chain's handlers have.
func (c Chain) Arity() int {
	if c == WrapFunc || c == Resume || c == ResumeOrFall || c == Around {
		return 1
	}
	return 2
}

// Methods returns those that the chain calls on a middleware that is an object, outermost first.
func (c Chain) Methods() []string {
	switch c {
	case WrapUnary:
		return []string{"WrapUnary"}
	case WrapStream:
		return []string{"WrapStreamingHandler"}
	case Around:
		return []string{"InterceptOperation", "InterceptResponse", "InterceptRootField", "InterceptField"}
	}
	return nil
}

// Streaming returns the chain that a service's streams take, if its other methods take c.
func (c Chain) Streaming() Chain {
	if c == Intercept {
		return InterceptStream
	}
	return WrapStream
}

// IsFor reports whether what the option holds runs on a chain.
func (c Carry) IsFor(chain Chain) bool { return c.Only == 0 || c.Only == chain }

// The declarations through which chains and generated servers run.
const (
	HandlerType      digest.Symbol = "net/http:Handler"
	HandlerMethod                  = "ServeHTTP"
	DefaultRouter    digest.Symbol = "net/http:DefaultServeMux"
	GraphQLPackage                 = "github.com/99designs/gqlgen/graphql"
	SchemaMethod     digest.Symbol = GraphQLPackage + ":ExecutableSchema.Exec"
	ServiceNameField digest.Symbol = "google.golang.org/grpc:ServiceDesc.ServiceName"
)

// IsVerb reports whether a word is an HTTP method.
func IsVerb(word string) bool {
	return slices.Contains(strings.Fields("GET HEAD POST PUT PATCH DELETE OPTIONS QUERY"), word)
}

// IsServiceMarker reports whether a method of this name marks its type as the
// implementation of a gRPC service.
func IsServiceMarker(method string) bool { return strings.HasPrefix(method, "mustEmbedUnimplemented") }

// RemoteMethod reports whether a method of a service has the shape that gRPC or
// Connect generates, and whether it takes a stream.
func RemoteMethod(name, signature string) (streams, ok bool) {
	params, results, _ := strings.Cut(signature, ") ")
	// Older generators name a stream's type Service_MethodServer.
	streams = strings.Contains(params, "_"+name+"Server") ||
		slices.ContainsFunc([]string{"Stream[", "StreamingServer["}, func(typ string) bool { return strings.Contains(params, typ) })
	unary := strings.HasPrefix(params, "func(context.Context, *") && strings.HasPrefix(results, "(*")
	return streams, token.IsExported(name) && (streams || unary)
}

// GeneratedRoute returns the role of a function that gRPC or Connect generates for
// a service, from its name and the types of its two parameters.
func GeneratedRoute(name string, first, second digest.Symbol) (Route, bool) {
	switch {
	case strings.HasPrefix(name, "Register") && first.Package() == "google.golang.org/grpc" && first.Name() != "ClientConn":
		return Route{Chain: Intercept, Router: Arg(0), Handler: Arg(1), Service: true}, true
	case strings.HasPrefix(name, "New") && second == "connectrpc.com/connect:HandlerOption":
		return Route{Chain: WrapUnary, Handler: Arg(0), Use: Arg(1), Service: true, Returns: true}, true
	}
	return Route{}, false
}

// ResolvedField returns the GraphQL field, as in "Mutation.PayOrder", that a method
// of an interface which gqlgen has generated stands for.
func ResolvedField(method digest.Symbol) (string, bool) {
	object, ok := strings.CutSuffix(method.Owner().Name(), "Resolver")
	return object + "." + method.Name(), ok
}

func (Route) role()     {}
func (Use) role()       {}
func (Subrouter) role() {}
func (Tune) role()      {}
func (Mount) role()     {}
func (Carry) role()     {}
func (Adapt) role()     {}
func (Dispatch) role()  {}
func (Next) role()      {}
func (Abort) role()     {}
func (Restart) role()   {}
func (Asks) role()      {}
func (Served) role()    {}
func (Glue) role()      {}

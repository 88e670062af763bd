package catalog

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Roles of routers and RPC servers. The call graph turns each registration into
// a function that runs the route's middleware and handler in their order.
type (
	// Route marks a function that registers a handler, with its receiver if it has
	// one. On a field, it says that whatever is stored there is served.
	Route struct {
		Chain   Chain
		Verb    Operand // if zero, a function's name that is an HTTP method is the verb
		Path    Operand
		Handler Operand // with the Resume chains, the first of a list that ends in the handler
		Use     Operand // the first of the middleware or options of this route alone
		Service bool    // Handler is an object, and each method of its interface is a route
		Returns bool    // the route is the function's result, to be served by an HTTP router
	}

	// Use marks a method that adds middleware to its receiver, from the argument
	// From on. It applies to the routes that come later or, if Late, to all.
	Use struct {
		From Operand
		Late bool
	}

	// Subrouter marks a function that makes a router, within its receiver if it has one.
	Subrouter struct {
		Prefix Operand
		Use    Operand // the first of its own middleware or options
		Func   Operand // a function that is given the new router
	}

	// Carry marks a function whose result is an option that holds the middleware or
	// options from the argument From on.
	Carry struct{ From Operand }

	// Dispatch marks a method that runs the routes of its receiver.
	Dispatch struct{}

	// Next marks a method that runs the rest of a Resume chain.
	Next struct{}

	// Abort marks a method that keeps the rest of a ResumeOrFall chain from running.
	Abort struct{}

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
	WrapHandler  Chain = iota // each takes and returns an http.Handler
	WrapFunc                  // each takes and returns a function, as in echo and Connect
	Resume                    // each is given a context, and goes on with its Next
	ResumeOrFall              // likewise, but returning without Abort goes on too
	Intercept                 // each is given the next as its last argument, as in gRPC
)

// The interfaces through which the Wrap chains run.
const (
	HandlerType   digest.Symbol = "net/http:Handler"
	HandlerMethod               = "ServeHTTP"
	WrapMethod                  = "WrapUnary" // of a WrapFunc middleware that is an object
)

// IsServiceMarker reports whether a method of this name marks its type as the
// implementation of a gRPC service.
func IsServiceMarker(method string) bool { return strings.HasPrefix(method, "mustEmbedUnimplemented") }

// TimeOperator says what a function of package time computes from its operands: one
// of + - < >, "=" for the same moment, "now", and "now-" or "-now" for a difference
// with the present. It is "" for any other.
func TimeOperator(s digest.Symbol) string {
	switch s {
	case "time:Now":
		return "now"
	case "time:Since":
		return "now-"
	case "time:Until":
		return "-now"
	case "time:Time.Add":
		return "+"
	case "time:Time.Sub":
		return "-"
	case "time:Time.Before":
		return "<"
	case "time:Time.After":
		return ">"
	case "time:Time.UTC", "time:Time.Local":
		return "="
	}
	return ""
}

// IsEndOfInput reports whether s is the error with which a finite input ends.
func IsEndOfInput(s digest.Symbol) bool {
	return s == "io:EOF" || s == "google.golang.org/api/iterator:Done"
}

// JobKindMethod is the method by which a job's arguments name its kind.
const JobKindMethod = "Kind"

// PayeeFields returns the fields of Stripe's params that tell one payment from another.
func PayeeFields() []string {
	return strings.Fields("Customer Destination PaymentIntent Charge Subscription SubscriptionItem Invoice Payload")
}

// The fields of Stripe's params that say how much is paid, and that carry a context.
const (
	AmountField  = "Amount"
	ContextField = "Context"
)

// IsDependency reports whether a package is outside the standard library and stripe-go.
func IsDependency(importPath string) bool {
	host, _, _ := strings.Cut(importPath, "/")
	return strings.Contains(host, ".") && !IsStripe(importPath)
}

// Stringifies reports whether a function only writes its operand as text.
func Stringifies(s digest.Symbol) bool {
	return s.Name() == StringMethod || s == "strconv:Itoa" || s == "strconv:FormatInt" || s == "strconv:FormatUint"
}

// CardFields returns the fields of Stripe's params that say what pays.
func CardFields() []string {
	return strings.Fields("PaymentMethod Source DefaultPaymentMethod DefaultSource")
}

// AdvisoryFamily pairs a database's locks with what gives them up.
const AdvisoryFamily = "advisory"

// Searches reports whether a read at Stripe finds objects whose IDs the caller does not know.
func Searches(method string) bool { return startsWithWord(method, "List", "Search", "All") }

// DeclineField is the field of Stripe's error that is set only for a declined card.
const DeclineField = "DeclineCode"

// ServerError is the type of the error that Stripe gives when it does not know the outcome itself.
const ServerError = "api_error"

// IsRequestVerb reports whether a field holds the method of an HTTP request.
func IsRequestVerb(field digest.Symbol) bool { return field == "net/http:Request.Method" }

// IsCardError reports whether t is the type of Stripe's errors about a card.
func IsCardError(t digest.Symbol) bool { return IsStripe(t.Package()) && t.Name() == "CardError" }

// IsRefusal reports whether an error of this type, code or status shows that no money moved.
func IsRefusal(constant string) bool { return slices.Contains(Stripe().Refusals, constant) }

// IsModelPart reports whether t is a struct of a mapper's that the user's records embed.
func IsModelPart(t digest.Symbol) bool {
	return t == "gorm.io/gorm:Model" || t == "github.com/jinzhu/gorm:Model"
}

// NamesDuplicate reports whether a result of this name is true for the loser of a claim.
func NamesDuplicate(result string) bool {
	name := strings.ToLower(result)
	return slices.ContainsFunc([]string{"dup", "already", "exist", "seen", "replay", "repeat"}, func(word string) bool {
		return strings.Contains(name, word)
	})
}

// Roles of injection containers. The call graph turns each constructor into a
// function that calls it with what the others provide.
type (
	// Container marks a function that is given functions or values, from the
	// argument From on, for a container to use as Does says.
	Container struct {
		Does ContainerUse
		From Operand
	}

	// Annotate marks a function that returns its first argument with the
	// annotations that follow it.
	Annotate struct{}

	// Annotation marks a function that says under which type or tag a constructor's
	// results are provided, or its parameters are looked up.
	Annotation struct {
		As     bool   // its arguments point to the interfaces
		Params bool   // its arguments are struct tags, one for each parameter
		Tag    string // its arguments are the values of this tag; "" for whole tags, one for each result
	}

	// Bundle marks a type that a struct embeds so that each of its fields is
	// injected or provided by itself.
	Bundle struct{}

	// Resolve marks a function that returns what a container holds of its result's type.
	Resolve struct{}
)

// A ContainerUse says what a container does with a function or value.
type ContainerUse int

// The uses.
const (
	Provides  ContainerUse = iota // calls it for its results
	Invokes                       // calls it for its effect
	Decorates                     // calls it for results that replace its parameters
	Supplies                      // holds it as it is
)

// Iterates marks a function that returns an iterator over the elements of List,
// which it yields last.
type Iterates struct {
	List     Operand
	Backward bool
}

// Holds marks a method of a generic container, such as sync.Map, that keeps the
// operand Value or, if that is zero, returns what is kept.
type Holds struct{ Value Operand }

// Roles returns all the roles that s has.
func (c *Catalog) Roles(s digest.Symbol) []Role {
	roles, _ := c.roles(s)
	return roles
}

func (Route) role()      {}
func (Use) role()        {}
func (Subrouter) role()  {}
func (Carry) role()      {}
func (Dispatch) role()   {}
func (Next) role()       {}
func (Abort) role()      {}
func (Served) role()     {}
func (Glue) role()       {}
func (Container) role()  {}
func (Annotate) role()   {}
func (Annotation) role() {}
func (Bundle) role()     {}
func (Resolve) role()    {}
func (Iterates) role()   {}
func (Holds) role()      {}

// ResponseType is what a handler answers through. Middleware wraps it in layer upon
// layer, none of which pays, so calls through it are left to the library.
const ResponseType digest.Symbol = "net/http:ResponseWriter"

package catalog

import (
	"net/http"
	"path"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Roles that show a request to Stripe which is made without stripe-go.
//
// A Send is a Stripe write if its verb is POST and its URL, put together from
// constants, is a path that Catalog.Address accepts. Its key is the Idempotency-Key
// header of the request, and the fields that a Write names are entries of the
// form in its body, under the names that FormName gives.
type (
	// NewRequest marks a function that makes an HTTP request and does not send it.
	NewRequest struct{ Method, URL, Body Operand }

	// Send marks a function that sends an HTTP request: the one that NewRequest made
	// and that is its operand Request, or else one of its own.
	Send struct {
		Request Operand
		Headers string // the field of Request that holds them
		Status  string // the field of the response that holds its code, if that has no Status methods

		Verb              string // if it is always the same
		Method, URL, Body Operand
		// Built says that the receiver is a builder, which RequestPart methods have
		// given the rest of the request.
		Built bool
		// Resends says that the call is a retry of its own. The option Resends says
		// the same of the calls that it reaches.
		Resends bool
	}

	// Status marks a method that returns the code of a response or, if From is set,
	// whether that lies between From and To.
	Status struct{ From, To int64 }

	// Respell marks a function whose result, as a URL, reads like its first input or,
	// if it Joins, like all of them with slashes between.
	Respell struct{ Joins bool }

	// RequestPart marks a builder's method that sets a part of the requests which its
	// receiver sends, and returns the receiver. Value is the entry Key of the part or,
	// without a Key, all of the part.
	RequestPart struct {
		Part       Part
		Key, Value Operand
	}
)

// A Part is a part of an HTTP request.
type Part int

// The parts.
const (
	BaseURL Part = iota + 1
	Headers
	Form
)

// The headers that only a request to Stripe has, besides KeyHeader.
const (
	AccountHeader = "Stripe-Account"
	VersionHeader = "Stripe-Version"
)

// URLType is the type of a parsed URL.
const URLType digest.Symbol = "net/url:URL"

// The fields of a parsed URL that say where it leads.
const (
	URLHost = "Host"
	URLPath = "Path"
)

// Hole stands in a path or URL for a part that is not constant.
const Hole = "{}"

// NamesStripe reports whether a name, its type's or its package's own speaks of Stripe.
func NamesStripe(s digest.Symbol) bool {
	return strings.Contains(strings.ToLower(path.Base(string(s))), "stripe")
}

func httpClients() []Library {
	sets := func(part Part) RequestPart { return RequestPart{Part: part, Value: Arg(0)} }
	const status = "StatusCode"
	posts := func(body Operand, resends bool) Send {
		return Send{Verb: http.MethodPost, URL: Arg(0), Body: body, Status: status, Resends: resends}
	}
	return []Library{
		library("net/http client", in("net/http",
			top("NewRequest", NewRequest{Arg(0), Arg(1), Arg(2)}),
			top("NewRequestWithContext", NewRequest{Arg(1), Arg(2), Arg(3)}),
			on("Request", "WithContext Clone", Copy{From: Receiver}),
			on("Client", "Do", Send{Request: Arg(0), Headers: "Header", Status: status}, External{}),
			top("Get", Send{Verb: http.MethodGet, URL: Arg(0)}),
			on("Client", "Get", Send{Verb: http.MethodGet, URL: Arg(0)}, External{}),
			top("Post", posts(Arg(2), false)),
			on("Client", "Post", posts(Arg(2), false), External{}),
			top("PostForm", posts(Arg(1), false)),
			on("Client", "PostForm", posts(Arg(1), false), External{}),
		), in("net/url",
			top("Parse ParseRequestURI", Respell{}),
			on("URL", "String", Respell{}),
			top("JoinPath", Respell{Joins: true}),
			on("URL", "JoinPath", Respell{Joins: true}),
		), in("path",
			top("Join", Respell{Joins: true}),
		), in("strings",
			top("Trim TrimLeft TrimRight TrimPrefix TrimSuffix", Respell{}),
		)),
		library("go-retryablehttp", in("github.com/hashicorp/go-retryablehttp",
			top("NewRequest", NewRequest{Arg(0), Arg(1), Arg(2)}),
			top("NewRequestWithContext", NewRequest{Arg(1), Arg(2), Arg(3)}),
			on("Request", "WithContext", Copy{From: Receiver}),
			on("Client", "Do", Send{Request: Arg(0), Headers: "Request.Header", Status: status, Resends: true}, External{}),
			top("Post", posts(Arg(2), true), External{}),
			on("Client", "Post", posts(Arg(2), true), External{}),
			top("PostForm", posts(Arg(1), true), External{}),
			on("Client", "PostForm", posts(Arg(1), true), External{}),
			on("Client", "StandardClient", Option{Resends}),
		)),
		library("Resty", in("github.com/go-resty/resty",
			on("Client", "SetBaseURL SetHostURL", sets(BaseURL)),
			on("Client Request", "SetHeader SetHeaderVerbatim", RequestPart{Part: Headers, Key: Arg(0), Value: Arg(1)}),
			on("Client Request", "SetHeaders", sets(Headers)),
			on("Request", "SetHeaderMultiValues", sets(Headers)),
			on("Request", "SetFormData SetFormDataFromValues SetBody", sets(Form)),
			on("Client", "SetRetryCount", when(Resends, present(Arg(0), ""))),
			on("Request", "Post", Send{Verb: http.MethodPost, URL: Arg(0), Built: true}, External{}),
			on("Request", "Get", Send{Verb: http.MethodGet, URL: Arg(0), Built: true}, External{}),
			on("Request", "Execute", Send{Method: Arg(0), URL: Arg(1), Built: true}, External{}),
			on("Response", "StatusCode", Status{}),
			on("Response", "IsSuccess", Status{From: 200, To: 299}),
			on("Response", "IsError", Status{From: 400, To: 599}),
			on("Request", "Head Put Patch Delete Send", External{}),
		)),
	}
}

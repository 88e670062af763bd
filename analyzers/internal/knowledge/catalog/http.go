package catalog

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

		Method, URL, Body Operand // the verb is POST if there is no Method
		// Built says that the receiver is a builder, which RequestPart methods have
		// given the rest of the request.
		Built bool
		// Resends says that the call is a retry of its own. The option Resends says
		// the same of the calls that it reaches.
		Resends bool
	}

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

func httpClients() []Library {
	sets := func(part Part) RequestPart { return RequestPart{Part: part, Value: Arg(0)} }
	return []Library{
		library("net/http client", in("net/http",
			top("NewRequest", NewRequest{Arg(0), Arg(1), Arg(2)}),
			top("NewRequestWithContext", NewRequest{Arg(1), Arg(2), Arg(3)}),
			on("Request", "WithContext Clone", Copy{From: Receiver}),
			on("Client", "Do", Send{Request: Arg(0)}, External{}),
			top("Post", Send{URL: Arg(0), Body: Arg(2)}),
			on("Client", "Post", Send{URL: Arg(0), Body: Arg(2)}, External{}),
			top("PostForm", Send{URL: Arg(0), Body: Arg(1)}),
			on("Client", "PostForm", Send{URL: Arg(0), Body: Arg(1)}, External{}),
		)),
		library("go-retryablehttp", in("github.com/hashicorp/go-retryablehttp",
			top("NewRequest", NewRequest{Arg(0), Arg(1), Arg(2)}),
			top("NewRequestWithContext", NewRequest{Arg(1), Arg(2), Arg(3)}),
			on("Client", "Do", Send{Request: Arg(0), Resends: true}, External{}),
			top("Post", Send{URL: Arg(0), Body: Arg(2), Resends: true}, External{}),
			on("Client", "Post", Send{URL: Arg(0), Body: Arg(2), Resends: true}, External{}),
			top("PostForm", Send{URL: Arg(0), Body: Arg(1), Resends: true}, External{}),
			on("Client", "PostForm", Send{URL: Arg(0), Body: Arg(1), Resends: true}, External{}),
			on("Client", "StandardClient", Option{Resends}),
		)),
		library("Resty", in("github.com/go-resty/resty",
			on("Client", "SetBaseURL SetHostURL", sets(BaseURL)),
			on("Client Request", "SetHeader SetHeaderVerbatim", RequestPart{Part: Headers, Key: Arg(0), Value: Arg(1)}),
			on("Client Request", "SetHeaders", sets(Headers)),
			on("Request", "SetHeaderMultiValues", sets(Headers)),
			on("Request", "SetFormData SetFormDataFromValues SetBody", sets(Form)),
			on("Client", "SetRetryCount", when(Resends, present(Arg(0), ""))),
			on("Request", "Post", Send{URL: Arg(0), Built: true}, External{}),
			on("Request", "Execute", Send{Method: Arg(0), URL: Arg(1), Built: true}, External{}),
			on("Request", "Get Head Put Patch Delete Send", External{}),
		)),
	}
}

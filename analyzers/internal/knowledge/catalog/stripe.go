package catalog

import (
	"go/token"
	"strings"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

const stripeModule = "github.com/stripe/stripe-go"

// WebhookNoun is what Stripe's webhooks are called, and SignatureHeader comes with each.
const (
	WebhookNoun     = "Stripe webhooks"
	SignatureHeader = "Stripe-Signature"
)

// A Write marks a stripe-go function that sends a POST which changes something.
// Its params are its last argument, and the fields named here are theirs.
type Write struct {
	Name string // as the code spells it: "paymentintent.New", "V1Charges.Create"

	// Resource and Action are the same in each call form and version, as in
	// "paymentintent" and "create".
	Resource, Action string

	Moves   bool     // a repeat moves money again, subject to the conditions below
	IfTrue  string   // only if this field may be true,
	OrThen  []string // or the code goes on to one of these Actions of the same Resource
	IfSet   string   // only if this field may be set
	IfFalse string   // only if this field is visibly false
	Unless  Exception

	PartOf string // the field that names the object which it adds to, as an item's invoice

	OrTrue string // with IfSet: or this field may be true
	Draft  bool   // only through OrThen
	// IfVaries makes the write a payment in spite of Unless, if that holds but for
	// its field With being unset or unstable. It is the caveat of such a payment.
	IfVaries string
	// Caveat makes the findings warnings at most, if one of its fields is set.
	Caveat Caveat
	// OneUse is a caveat of the same kind, which holds only in a request, if the field's
	// value comes with that request, and if the provider's Customer field is not set.
	OneUse Caveat
	// Trial is a caveat of the same kind, which holds if one of its fields is always set,
	// and the run has just made the customer and given it no means of payment.
	Trial Caveat

	Renewed bool          // it makes a session, which is meant to be new each time
	KeyLife time.Duration // how long Stripe keeps its key

	KeyField string // a field that serves as a key
	KeyList  string // the list whose elements each have KeyField, if the params themselves do not
	Declared bool   // the user says so; it is no part of stripe-go
	Unknown  string // why it is not known which write it is, if it is not
}

// Risk ranks the writes that one request may be. A payment that depends on its fields
// may turn out to be none, so it must not hide one that is unknown.
func (w Write) Risk() int {
	switch {
	case !w.Moves:
		return 0
	case w.Draft || w.IfTrue != "" || w.IfSet != "" || w.IfFalse != "" || w.Unless.With != "":
		return 1
	case w.Unknown != "":
		return 2
	}
	return 3
}

// An Exception holds when the field With is set and Field, if there is one, is
// the constant Equals.
type Exception = struct{ Field, Equals, With string }

// A Caveat says why the repeat of a payment may do no harm.
type Caveat struct {
	Fields []string
	Why    string // a clause
}

// Raw marks a stripe-go function that is given the request's verb and path. If
// it has a Body, the request's fields are there, and only its key is in Params.
type Raw struct{ Method, Path, Params, Body Operand }

// IsStripe reports whether a package belongs to any major version of stripe-go.
func IsStripe(importPath string) bool {
	rest, ok := strings.CutPrefix(importPath, stripeModule)
	return ok && (rest == "" || rest[0] == '/')
}

// Write describes s if it is a Stripe write or a declared payment.
func (c *Catalog) Write(s digest.Symbol) (Write, bool) { return Find[Write](c, s) }

func stripeHelpers() []Library {
	events := Delivery{Noun: WebhookNoun, Parses: true}
	return []Library{library("stripe-go",
		in(stripeModule,
			on("Params", "SetIdempotencyKey", Put{Fields: []string{"Params.IdempotencyKey"}, Value: Arg(0)}),
			on("Params", "SetStripeAccount", Put{Fields: []string{"Params.StripeAccount"}, Value: Arg(0)}),
			on("Params", "AddMetadata", addMetadata()),
			on("Params ParamsContainer", "GetParams", Copy{From: Receiver}),
			top("String StringValue StringSlice Bool BoolValue BoolSlice", Copy{From: Arg(0)}),
			top("Int64 Int64Value Int64Slice Float64 Float64Value Float64Slice", Copy{From: Arg(0)}),
			top("FormatURLPath", Print{Format: Arg(0)}),
			top("NewIdempotencyKey", random()),
			on("Backend BackendImplementation", "Call CallStreaming", Raw{Arg(0), Arg(1), Arg(3), 0}),
			on("Backend BackendImplementation", "CallRaw", Raw{Arg(0), Arg(1), Arg(4), Arg(3)}),
			on("Backend BackendImplementation", "CallMultipart", Raw{Arg(0), Arg(1), Arg(5), Arg(4)}),
			on("RawRequestBackend BackendImplementation", "RawRequest", Raw{Arg(0), Arg(1), Last, Arg(3)}),
			top("RawRequest", Raw{Arg(0), Arg(1), Last, Arg(2)}),
			typed("Event EventNotificationContainer", Message{Noun: events.Noun}),
			top("ConstructEvent", events),
			on("Client", "ConstructEvent ParseEventNotification ParseThinEvent", events),
			on("Event", "PendingWebhooks", perDelivery()),
			on("Error", "RequestID", perDelivery()),
			on("APIResponse", "RequestID", perDelivery()),
		),
		stripeClients(),
		in(stripeModule+"/rawrequest",
			on("Client", "RawRequest", Raw{Arg(0), Arg(1), Last, Arg(2)}),
		),
		in(stripeModule+"/webhook",
			top("ValidatePayload ValidatePayloadWithTolerance ValidatePayloadIgnoringTolerance", events),
			top("ConstructEvent ConstructEventWithOptions ConstructEventWithTolerance ConstructEventIgnoringTolerance", events),
		),
	)}
}

func addMetadata() Put { return Put{Fields: []string{"Params.Metadata"}, Key: Arg(0), Value: Arg(1)} }

// stripeRole returns the role that a symbol of stripe-go has by its structure,
// or nil. It goes by names alone, so that it holds for versions yet to come.
func (c *Catalog) stripeRole(path, owner, name string) Role {
	if name == "AddMetadata" && strings.HasSuffix(owner, "Params") {
		return addMetadata()
	}
	if name == "SetSource" && strings.HasSuffix(owner, "Params") {
		return Put{Fields: []string{owner + ".Source"}, Value: Arg(0)}
	}
	resource, spelled, ok := stripeResource(path, owner)
	if !ok || !token.IsExported(name) || isClientPart(name) {
		return nil
	}
	action := stripeAction(name)
	switch {
	case isRead(name):
		return Lookup{Resource: resource}
	case isDelete(resource, action):
		return nil
	}
	return c.stripeWrite(spelled+"."+name, resource, action)
}

// stripeResource returns the resource that a package's functions or a type's
// methods act on, and how code spells that package or value.
func stripeResource(path, owner string) (resource, spelled string, ok bool) {
	dir := strings.TrimPrefix(Unversioned(path)[len(stripeModule):], "/")
	if dir == "" {
		service, ok := strings.CutSuffix(owner, "Service")
		if !ok || !strings.HasPrefix(service, "v1") && !strings.HasPrefix(service, "v2") {
			return "", "", false
		}
		return strings.ToLower(strings.TrimPrefix(service, "v1")), serviceField(service), true
	}
	switch dir {
	case "client", "form", "oauth", "rawrequest", "testing", "webhook":
		return "", "", false
	}
	return currentName(strings.ReplaceAll(dir, "/", "")), dir[strings.LastIndexByte(dir, '/')+1:], owner == "" || owner == "Client"
}

// serviceField returns the field of stripe.Client that holds a service.
func serviceField(service string) string {
	field := "V" + service[1:]
	switch {
	case strings.HasSuffix(field, "s"):
		return field
	case strings.HasSuffix(field, "y") && !strings.HasSuffix(field, "ey"):
		return field[:len(field)-1] + "ies"
	}
	return field + "s"
}

// currentName undoes the short package names that stripe-go had up to v72.
func currentName(resource string) string {
	switch resource {
	case "sub":
		return "subscription"
	case "subitem":
		return "subscriptionitem"
	case "subschedule":
		return "subscriptionschedule"
	case "reversal":
		return "transferreversal"
	}
	return resource
}

func stripeAction(name string) string {
	switch name {
	case "New":
		return "create"
	case "Del", "DelSub":
		return "delete"
	case "FinalizeInvoice", "FinalizeQuote":
		return "finalize"
	case "VoidInvoice", "VoidCreditNote", "VoidGrant":
		return "void"
	case "SendInvoice":
		return "send"
	}
	return strings.ToLower(name)
}

// isClientPart reports whether name is a type or field of a resource's package.
func isClientPart(name string) bool {
	return name == "Client" || name == "B" || name == "BUploads" || name == "Key" || strings.HasSuffix(name, "Iter")
}

func isRead(name string) bool {
	return startsWithWord(name, "Get", "Retrieve", "List", "Search", "Find", "All", "Details", "PDF",
		"Preview", "CreatePreview", "Upcoming", "UsageRecordSummaries")
}

func isDelete(resource, action string) bool {
	return action == "delete" || action == "deletediscount" ||
		resource == "subscription" && action == "cancel" || resource == "source" && action == "detach"
}

package catalog

import (
	"regexp"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Roles that say where a Stripe client sends its requests, and with what secret.
type (
	// Connect marks a function that makes a client, or sets up its receiver as one.
	Connect struct{ Secret, Backends Operand }

	// Backend marks a function that returns one or more backends. They are
	// Stripe's own, unless Config has a URL.
	Backend struct {
		Config Operand
		Shared bool // it returns whatever Redirect has set
	}

	// Redirect marks the function that sets the backend of the package functions.
	Redirect struct{ Backend Operand }
)

// The fields through which a client is set up by hand.
const (
	BackendField = "B"   // of a resource's Client
	SecretField  = "Key" // likewise
	APIField     = "API" // of Backends
	URLField     = "URL" // of BackendConfig
)

// SharedSecret returns the variable that holds the API key of the package
// functions, in the version of stripe-go that s belongs to.
func SharedSecret(s digest.Symbol) digest.Symbol {
	root := stripeModule
	if before, after, ok := cutMajor(s.Package()); ok && before == stripeModule {
		root = s.Package()[:len(s.Package())-len(after)]
	}
	return digest.NewSymbol(root, "", SecretField)
}

func stripeClients() []Row {
	return append(
		in(stripeModule,
			top("NewClient", Connect{Arg(0), Arg(1)}),
			top("WithBackends", Copy{From: Arg(0)}),
			top("GetBackend", Backend{Shared: true}),
			top("GetBackendWithConfig", Backend{Config: Arg(1)}),
			top("NewBackends", Backend{}),
			top("NewBackendsWithConfig", Backend{Config: Arg(0)}),
			top("SetBackend", Redirect{Arg(1)}),
		),
		in(stripeModule+"/client",
			top("New", Connect{Arg(0), Arg(1)}),
			on("API", "Init", Connect{Arg(0), Arg(1)}),
		)...,
	)
}

var secretForm = regexp.MustCompile(`^[sr]k_(live_.|test_[0-9A-Za-z]{24})`)

// MayBeSecret reports whether text is a test key in full, or anything like a live one.
func MayBeSecret(text string) bool { return secretForm.MatchString(text) }

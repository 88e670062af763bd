package catalog

import (
	"path"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// IsContext reports whether t is the type that carries cancellation and request values.
func IsContext(t digest.Symbol) bool { return t == "context:Context" }

// IsTime reports whether t is the type that tickers and timers send.
func IsTime(t digest.Symbol) bool { return t == "time:Time" }

// IsMockMethod reports whether a method of this name marks its type as a test
// double, as gomock, mockery, testify and counterfeiter make them.
func IsMockMethod(name string) bool {
	return name == "EXPECT" || name == "AssertExpectations" || name == "Invocations"
}

// IsDouble reports whether the name of a type or its package marks it as a test
// double that was written by hand.
func IsDouble(t digest.Symbol) bool {
	return startsWithWord(t.Name(), "Fake", "fake", "Mock", "mock", "Stub", "stub") ||
		slices.Contains([]string{"fake", "fakes", "mock", "mocks", "testutil", "testutils"}, path.Base(t.Package()))
}

// IsDuration reports whether t is the type of delays and timeouts.
func IsDuration(t digest.Symbol) bool { return t == "time:Duration" }

// IsStripeID reports whether a field is the ID of one of Stripe's objects.
func IsStripeID(field digest.Symbol) bool { return field.Name() == "ID" && IsStripe(field.Package()) }

// IsStripeError reports whether t is the type that tells a decline from other failures.
func IsStripeError(t digest.Symbol) bool {
	return IsStripe(t.Package()) && (t.Name() == "Error" || t.Name() == "CardError")
}

// Where a key is, and where it may be put by mistake, in the params of any
// version of stripe-go.
const (
	ParamsField   = "Params"
	KeyField      = "IdempotencyKey"
	HeadersField  = "Headers"
	KeyHeader     = "Idempotency-Key"
	MetadataField = "Metadata"
	AccountField  = "StripeAccount" // each connected account has keys of its own
)

// Accumulates reports whether a method with no row adds its arguments to its
// receiver, as those of hashes, builders and encoders do.
func Accumulates(method string) bool {
	return startsWithWord(method, "Write", "Append", "Encode", "Update", "Add", "Sum", "Seed")
}

// Gets reports whether a method with no row, given a name, returns that entry of
// its receiver.
func Gets(method string) bool { return startsWithWord(method, "Get", "MustGet", "Lookup") }

// Resets reports whether a method with no row empties what Accumulates has added.
func Resets(method string) bool { return method == "Reset" }

// StringMethod is the method by which a function with the Print role formats a value.
const StringMethod = "String"

// Joins reports whether a method may wait for goroutines, as those of wait groups
// and semaphores do.
func Joins(method string) bool { return startsWithWord(method, "Wait", "wait", "Acquire") }

// Emptiness reports whether a library's field, method or variable of this name
// tells if a value is set, and whether true, or being equal to it, means empty.
func Emptiness(name string) (empty, ok bool) {
	empty = name == "Nil" || name == "IsNil" || name == "IsZero"
	return empty, empty || name == "Valid"
}

package catalog

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// TimeOperator says what a function of package time computes from its operands: one
// of + - < >, "=" for the same moment, "now", and "now-" or "-now" for a difference
// with the present, "date" for adding years, months and days, and "unix" for a
// moment from its seconds. It is "" for any other.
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
	case "time:Time.AddDate":
		return "date"
	case "time:Unix":
		return "unix"
	case "time:Time.UTC", "time:Time.Local", "time:Duration.String":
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

// Lists returns the resource whose objects a field of one of Stripe's objects lists, or "".
// A read of that object is then a search for them.
func Lists(field digest.Symbol) string {
	if !IsStripe(field.Package()) {
		return ""
	}
	return map[[2]string]string{
		{"Customer", "Subscriptions"}: "subscription",
		{"Charge", "Refunds"}:         "refund",
	}[[2]string{field.Owner().Name(), field.Name()}]
}

// DeclineField is the field of Stripe's error that is set only for a declined card.
const DeclineField = "DeclineCode"

// ServerError is the type of the error that Stripe gives when it does not know the outcome itself.
const ServerError = "api_error"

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

func (Iterates) role() {}
func (Holds) role()    {}

// ResponseType is what a handler answers through. Middleware wraps it in layer upon
// layer, none of which pays, so calls through it are left to the library.
const ResponseType digest.Symbol = "net/http:ResponseWriter"

// Package payment describes the ways in which a program reaches Stripe. It is
// the plain data that linking produces and the rules read.
package payment

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Site is a place in the code, with a name for it that survives moved lines.
type Site struct {
	finding.Position
	ID string // made from symbols and ordinals
}

// A Path is one way to a Stripe write. Ways that differ in nothing that a rule
// can see are one Path.
type Path struct {
	Call    Call
	Route   []finding.Step // from the outermost function to the call, which is last
	Scopes  []Scope        // outermost first
	Key     Key
	Claim   *Guard // held at the call on every way through the functions
	Lock    *Guard // likewise
	Claimed bool   // the claim lasts, and stops the repeats of every scope
	Misses  []NearMiss
	Client  Client
}

// In returns the scopes of one kind.
func (p *Path) In(kind ScopeKind) []Scope {
	return slices.DeleteFunc(slices.Clone(p.Scopes), func(s Scope) bool { return s.Kind != kind })
}

// A Call is a write to Stripe.
type Call struct {
	Site
	Name    string // as in "paymentintent.New"
	Func    string // the function that makes it
	Payment bool   // a repeat moves money again
}

// A Scope is code that can run again for the same payment.
type Scope struct {
	Site    // where it is opened
	Kind    ScopeKind
	Note    string           // as in "handle consumes Kafka messages"
	At      finding.Position // the line to change
	Route   []finding.Step   // from the scope to the call
	Guarded bool             // a claim or lock meets the scope's rule

	// Of a retry only.
	KeyVaries bool // the key differs between attempts
	Inspects  bool // some code looks at what kind of error Stripe gave
}

// A Guard is a claim or a lock.
type Guard struct {
	Site
	Name   string // as in "INSERT INTO receipts"
	Pooled bool   // a session lock that is taken through a connection pool
}

// A NearMiss looks like a claim or lock and is not one.
type NearMiss struct {
	Guard
	Kind GuardKind
	Why  string // completes a sentence that starts with the guard's name
}

// A Client is what the code shows of how the call's client is set up.
type Client struct {
	DefaultBackend *Site // where it is given, or left with, Stripe's own address
	Secrets        []Secret
}

// A Secret is where an API key comes from. It never holds the key.
type Secret struct {
	Site
	Variable string // the environment variable, or "" for a literal
}

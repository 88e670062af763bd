// Package payment describes the ways in which a program reaches Stripe. It is
// the plain data that linking produces and the rules read.
package payment

import "github.com/chargeonce/chargeonce/analyzers/internal/finding"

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
}

// A Key is what a call sends as its idempotency key.
type Key struct {
	Text        string   // a sketch of the formula, as in "order-{o.ID}"
	Missing     *Missing // on some way to the call there is none
	Ingredients []Ingredient
}

// An Ingredient is an unstable or fragile part of a key.
type Ingredient struct {
	Site
	Kind  IngredientKind
	Name  string           // as in "uuid.NewString"
	At    finding.Position // where it is set as the key or handed on
	Route []finding.Step   // from the ingredient to the call
}

// Missing says how a call comes to have no key.
type Missing struct {
	At finding.Position // the call, or the caller that passes nothing
}

// A Guard is a claim or a lock.
type Guard struct {
	Site
	Name string // as in "INSERT INTO receipts"
}

// A NearMiss looks like a claim or lock and is not one.
type NearMiss struct {
	Guard
	Kind GuardKind
	Why  string // completes a sentence that starts with the guard's name
}

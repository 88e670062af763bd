package payment

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Key is what a call sends as its idempotency key.
type Key struct {
	Text        string   // a sketch of the formula, as in "order-{o.ID}"
	Hidden      bool     // the call is a declared payment with no Stripe params to look into
	Missing     *Missing // on some way to the call there is none
	Ingredients []Ingredient
	Reuses      []Reuse
}

// Unstable reports whether an ordinary repeat may send another key.
func (k Key) Unstable() bool {
	return slices.ContainsFunc(k.Ingredients, func(i Ingredient) bool { return i.Kind.Unstable() && (!i.ReadBack || i.Remade != nil) })
}

// An Ingredient is an unstable or fragile part of a key.
type Ingredient struct {
	Site
	Kind  IngredientKind
	Name  string           // as in "uuid.NewString"
	At    finding.Position // where it is set as the key or handed on
	Route []finding.Step   // from the ingredient to the call

	Remade   *Scope // the outermost scope whose repeats make it anew, and that no claim stops
	Hoisted  bool   // it is made once, outside a retry around the call
	Stored   bool   // it is written to storage before the call
	ReadBack bool   // it is made and stored only if storage holds no key yet
	Repair   *finding.Repair
}

// Missing says how a call comes to have no key.
type Missing struct {
	At     finding.Position // the call, or the caller that passes nothing
	Caller Site             // that caller
	Loss   Loss
	Cause  Site // where a key that was meant is lost
	Repair *finding.Repair
}

// A Loss is how a key that was meant fails to reach Stripe.
type Loss int

// The losses.
const (
	NeverSet Loss = iota
	SetAfter
	SetElsewhere
	Erased
	InMetadata
	EmptyString
)

// A Reuse is a way in which one key comes to stand for different requests.
type Reuse struct {
	Site // the constant, the loop, the other call or the changing value
	Kind ReuseKind
	Name string           // of the other call or the changing value
	At   finding.Position // the line to change
}

// A ReuseKind says why the requests differ.
type ReuseKind int

// The kinds of reuse.
const (
	ConstantKey    ReuseKind = iota // every request has it
	SameInLoop                      // each pass of a loop sends other params with it
	OtherEndpoint                   // an earlier call to another endpoint has used it
	ChangingParams                  // a repeat sends other params with it
)

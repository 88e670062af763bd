package payment

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Key is what a call sends as its idempotency key.
type Key struct {
	Text string // a sketch of the formula for people, as in "order:{orders.id}"
	// Formula spells Patterns. Keys with one Formula are the same, but others may be too.
	Formula  string
	Patterns []Pattern // one for each text that it may be
	// Places holds the lines that make the key: where it is set, where each part
	// is joined or read, and the calls that hand it on.
	Places []finding.Position
	// Recalled says that the key is stored with a claim and read back, so that a
	// payment in flight keeps its key whatever the formula becomes.
	Recalled    bool
	Doubt       *Doubt   // a part of it that could not be followed
	Hidden      bool     // the call is a declared payment with no Stripe params to look into
	Missing     *Missing // on some way to the call there is none
	Ingredients []Ingredient
	Reuses      []Reuse
}

// Unstable reports whether an ordinary repeat may send another key.
func (k Key) Unstable() bool {
	return slices.ContainsFunc(k.Ingredients, func(i Ingredient) bool {
		return i.Kind.Unstable() && (!i.ReadBack || i.Remade != nil)
	})
}

// Stable reports whether the key is there, all of it is seen or assumed, and an
// ordinary repeat sends the same one.
func (k Key) Stable() bool { return k.Missing == nil && k.Doubt == nil && !k.Hidden && !k.Unstable() }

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
	Copied   bool   // it comes with a job of which every replica enqueues its own copy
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

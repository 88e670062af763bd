package payment

// An IngredientKind says how a part of a key behaves when the code runs again.
type IngredientKind int

// The kinds of ingredient, from harmless to unstable.
const (
	Business  IngredientKind = iota // the same on every repeat
	MessageID                       // fragile: survives a redelivery but not a republish
	Random
	Clock
	Attempt
	Delivery
	Process
	MapOrder
	FreshRow     // the generated ID of a row that the repeated code inserts
	MovingColumn // a column that the repeated code, or every update, rewrites
)

// Unstable reports whether an ordinary repeat may see another value.
func (k IngredientKind) Unstable() bool { return k >= Random }

func (k IngredientKind) String() string {
	return [...]string{
		"business", "message ID", "random", "clock", "attempt", "delivery", "process", "map order",
		"fresh row", "moving column",
	}[k]
}

// A ScopeKind says why code can run again for the same payment.
type ScopeKind int

// The kinds of scope.
const (
	Retry ScopeKind = iota + 1
	Consumer
	Transaction
	Schedule
	Request
)

func (k ScopeKind) String() string {
	return [...]string{"none", "retry", "consumer", "transaction", "schedule", "request"}[k]
}

// A GuardKind is a set of the defences that a guard can serve as.
type GuardKind int

// The defences. A SETNX is either, until the code shows whether it is deleted.
const (
	Claim GuardKind = 1 << iota
	Lock
)

// Package payment describes the flows by which a program reaches Stripe. It is
// the plain data that the analysis produces, and that rules and reports read.
package payment

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Site is a place in the code, with a name for it that survives moved lines.
type Site struct {
	finding.Position
	ID string // made from symbols and ordinals
}

// A Flow is one way from a trigger to a Stripe write. A trigger and a call have
// several flows if the ways between them differ in scopes, defences or key; the
// worst of them is what holds for the pair.
type Flow struct {
	Trigger Trigger
	Call    Call
	Route   []finding.Step // from the trigger's function to the call, which is last
	Scopes  []Scope        // outermost first
	Key     Key
	// Lookups holds, for each column in the key that its row is looked up by, its
	// names and then those of the value that this way asks for.
	Lookups []Source

	// Ways counts the chains of calls from the trigger to the call that this flow
	// stands for, a cycle taken once. Zero means one. Forks holds the calls on
	// those chains that are not on Route.
	Ways  int
	Forks []finding.Position
	// Chains is the same for two flows of a run that stand for the same chains, and
	// differ only in what is known along them.
	Chains uint64

	Defences []Defence // those that hold at the call, in the order in which they are taken
	Claimed  bool      // a claim stops the repeats of every scope
	Checked  bool      // a prior check runs inside every scope

	Repeat Answer // it runs again soon, as after a timeout
	Race   Answer // two runs at once
	Replay Answer // it runs again after Stripe has forgotten the key

	Misses []NearMiss     // the most telling first
	Doubts []Doubt        // what is assumed or unknown
	Notes  []finding.Step // how each dynamic call was resolved, and why each loop is or is not a scope
	Client Client

	Claim *Guard // the last claim of Defences
	Lock  *Guard // the last lock or lease of Defences
}

// In returns the scopes of one kind.
func (f *Flow) In(kind ScopeKind) []Scope {
	return slices.DeleteFunc(slices.Clone(f.Scopes), func(s Scope) bool { return s.Kind != kind })
}

// A Trigger is what starts a flow.
type Trigger struct {
	Site // where it is registered or, failing that, its function
	Kind TriggerKind
	// Name is what its team calls it: "POST /v1/orders/{id}/pay", "job pay_invoice",
	// "every 5 min, Reconcile", "command cmd/payouts", "Service.Collect".
	Name string
	// Address is the part of Name that the outside world knows it by, and that no
	// renaming of Go code changes: a route, an RPC, a job kind, a topic. It is ""
	// if the code does not show one.
	Address string
	Func    string // the symbol of the function that handles it, as "path:Type.Method"
}

// A TriggerKind says what sort of thing starts a flow.
type TriggerKind int

// The kinds of trigger.
const (
	Uncalled TriggerKind = iota // a function that no visible code calls
	Command                     // a main function
	Route                       // an HTTP, gRPC, Connect or GraphQL handler
	Message                     // a message, job, activity or webhook
	Timer                       // a schedule
)

func (k TriggerKind) String() string {
	return [...]string{"function", "command", "request", "consumer", "schedule"}[k]
}

// A Call is a write to Stripe.
type Call struct {
	Site
	Name     string // as in "paymentintent.New"
	Endpoint string // as in "paymentintent create": the same in every call form and version
	Func     string // the function that makes it
	Payment  bool   // a repeat moves money again
	// Caveat says why the call is no payment or, of a payment, why a repeat may do
	// no harm, which makes its findings warnings at most.
	Caveat  string
	Renewed bool // it makes a session, which is meant to be new each time
	KeyLife int  // how many hours Stripe keeps its key
}

// A Scope is code that can run again for the same payment.
type Scope struct {
	Site    // where it is opened
	Kind    ScopeKind
	Note    string           // as in "handle consumes Kafka messages"
	At      finding.Position // the line to change
	Route   []finding.Step   // from the scope to the call
	Guarded bool             // the defences meet the scope's rule
	Checked bool             // a prior check runs inside it
	Doubt   *Doubt           // something unknown that its safety would rest on

	// Of a retry only.
	KeyVaries bool   // the key differs between attempts
	Inspects  bool   // some code looks at what kind of error Stripe gave
	Fallback  string // "card" or "provider" if it tries another after an error that is no definite refusal
	SameBody  bool   // every attempt is seen to send the same params, but for the key
}

// A Guard is code that may keep a repeat from the call.
type Guard struct {
	Site
	Name   string // as in "INSERT INTO receipts"
	Pooled bool   // a session lock that is taken through a connection pool

	Query string           // the name of its SQL statement, as sqlc has it, or ""
	Table string           // the table that it works on, or ""
	Index finding.Position // where the schema declares the unique index that it rests on, if that is known
	// Via holds the lines that it rests on besides its own: the calls that lead to
	// it from the flow's route, the tests of its outcome, and the registration of
	// the middleware that it is in.
	Via []finding.Position
	// Source is where the user writes its query, if the Go code is generated from
	// that. The analysis leaves it to the command.
	Source finding.Position
}

// Place returns where the user edits g.
func (g Guard) Place() finding.Position { return cmp.Or(g.Source, g.Position) }

// A Defence is a guard that holds.
type Defence struct {
	Guard
	Kind     DefenceKind
	Evidence Evidence
	Summary  string  // as in "claim: payments(reference)", "lease" or "age limit 23 h"
	On       Subject // of a claim
	// TakenOn holds the constants around a claim's values, as in "order:{}", if it has any.
	TakenOn []string
}

// A DefenceKind says what a Defence holds against.
type DefenceKind int

// The kinds of defence.
const (
	ClaimDefence DefenceKind = iota + 1 // a repeat, a race and a replay
	LeaseDefence                        // a race
	LockDefence                         // a race
	PriorCheck                          // a repeat and a replay
	AgeLimit                            // a replay, if the key is stable
)

func (k DefenceKind) String() string {
	return [...]string{"none", "claim", "lease", "lock", "prior check", "age limit"}[k]
}

// A Subject says what a claim is taken on.
type Subject int

// The subjects.
const (
	OnPayment  Subject = iota // what is being paid for, or something that the code does not show
	OnDelivery                // only what the sender sends: an Idempotency-Key header, an event's or message's ID
)

// An Answer says whether a flow holds against one way to pay twice.
type Answer struct {
	Holds    bool
	Evidence Evidence // if Unknown, Holds is false
	Why      string   // what holds, or what is missing
}

// Evidence says how a fact about a flow is known.
type Evidence int

// The grades of evidence, from best to worst.
const (
	Seen    Evidence = iota // in the code
	Assumed                 // from a name, a declaration, or a table whose schema is not in the repository
	Unknown                 // a search hit a bound, a package is broken, or a caller is out of sight
)

func (e Evidence) String() string { return [...]string{"seen", "assumed", "unknown"}[e] }

// A Doubt is a fact that was not seen.
type Doubt struct {
	Site
	Evidence Evidence
	Note     string // what could not be seen or is assumed, as a clause
}

// A NearMiss looks like a claim or lock, was meant for this payment, and does not hold.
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

// Package finding defines the one result type behind every driver and format.
package finding

import "cmp"

// A Finding is one reported hazard.
type Finding struct {
	Rule     string
	Severity Severity
	Position
	Message      string   // what happens and the cause, in at most MaxMessage characters, without the rule or severity
	Details      []Detail // what a reader needs besides: the trigger, the key, a look-alike
	Advice       string   // what to change
	Trace        []Step   // ends at the Stripe call
	Fingerprints []Fingerprint
	Repair       *Repair
	Exposure     int  // how open its flow is; of findings that are merged, the most open speaks
	OfScope      bool // it is about a scope, and its trace is the chain of calls from there
	Secret       bool // its source lines may hold a credential, and must not be quoted
}

// Call returns the place of the Stripe call that f is about, or the zero
// Position if it is about none.
func (f Finding) Call() Position {
	if len(f.Trace) == 0 {
		return Position{}
	}
	return f.Trace[len(f.Trace)-1].Position
}

// MaxMessage leaves room for the severity and the rule in a first line of 160 characters.
const MaxMessage = 160 - len("warning:  (consumerclaim)")

// The labels of the details that name what starts a finding's flow, and the other
// flows that it stands for.
const (
	TriggerLabel = "trigger"
	OthersLabel  = "also"
)

// A Detail is one labelled fact behind a finding.
type Detail struct {
	Label    string // as in "trigger", "key", "guard" or "unknown"
	Text     string
	Position // the zero Position if it has no place
}

// A Severity ranks findings: the worse is the greater.
type Severity int

// The severities.
const (
	Warning Severity = iota + 1 // one defence holds, or the harm is not a second payment
	Error                       // nothing stops a repeat from moving money twice
)

func (s Severity) String() string {
	if s == Error {
		return "error"
	}
	return "warning"
}

// A Position is a place in a file, whose name is absolute. Lines and byte
// columns count from one.
type Position struct {
	File         string
	Line, Column int
}

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Step is one line of a trace.
type Step struct {
	Position
	Note string
}

// A Fingerprint names one combination of rule, scope entry, ingredient and
// Stripe call behind a finding. It survives moved lines and reformatting.
type Fingerprint struct {
	ID       string // a short hash
	Subject  string // what was hashed, for a person who reviews a baseline
	Severity Severity
	Origins  []Origin // one for each flow that has it; none if it is about a directive
}

// An Origin is a flow on which a hazard lies.
type Origin struct {
	Trigger  string   // its address, or else its function's symbol
	Call     Position // the Stripe call
	Ways     int      // how many chains of calls lead from the one to the other
	Chains   uint64   // the same for flows that stand for the same ways; zero if that is not known
	Severity Severity
}

// A Repair points at the code that a mechanical edit could mend. Whether the
// edit is safe is decided later, from the syntax.
type Repair struct {
	Kind RepairKind
	From Position // the late setter, the erasing assignment, or the ingredient
	To   Position // the Stripe call, or the start of the retry
}

// A RepairKind names a mechanical edit.
type RepairKind int

// The repairs.
const (
	MoveKey RepairKind = iota + 1 // the key is set after the call
	KeepKey                       // assigning Params erases the key
	LiftKey                       // a retry remakes the key, and no outer scope does
)

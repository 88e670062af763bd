// Package scope finds the code that can run again for the same payment: retries,
// consumers, requests, schedules, and transactions that a library or a caller out
// of sight has opened. Those that the code itself begins come from package guard.
//
// It looks at one function at a time, and says what that function puts around one
// of its calls. Package flow stacks the answers along a path.
package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Scope is a part of one function, with all that it calls, that can run again.
type Scope struct {
	Region
	Kind   payment.ScopeKind
	Opener ir.Instr
	Note   string // as in "handle consumes Kafka messages"

	// What the outside world knows its trigger by, and how that is said with it: "job pay_invoice".
	Address, Label string

	Runner *ir.Edge // the library call that opens it, if one does
	Began  ir.Instr // of a transaction: the instruction of its event
	Pulled bool     // a consumer that takes the next message from a broker itself

	// Of a retry only.
	Recursive bool
	Rearmed   bool     // of a schedule: its callback sets the timer again
	PerItem   bool     // each pass takes another item, so it is a retry only if the payment stays the same
	Provider  bool     // what follows a failure is sent to another provider
	First     ir.Instr // the first attempt, if the second is another call
}

// A Region is a loop, what follows an instruction, or else a whole function.
type Region struct {
	Loop *ir.Loop
	From ir.Instr
}

// Contains reports whether an instruction of the region's function lies in it.
func (r Region) Contains(in ir.Instr) bool {
	switch {
	case r.Loop != nil:
		return r.Loop.Contains(in)
	case r.From.Valid():
		return in == r.From || in.After(r.From)
	}
	return true
}

// Traits are what sets one kind of scope apart from the others.
type Traits struct {
	// Trigger is what it makes of a flow that it starts; Uncalled if it starts none.
	Trigger payment.TriggerKind
	// Restarts says that a repeat may come in another process or request, so that
	// whatever is not stored is made anew.
	Restarts bool
	// Single says that one within another is the same repeat, handed from layer to layer.
	Single bool
}

// TraitsOf returns the traits of a kind of scope.
func TraitsOf(kind payment.ScopeKind) Traits {
	return [...]Traits{
		payment.Retry:       {},
		payment.Consumer:    {Trigger: payment.Message, Restarts: true, Single: true},
		payment.Transaction: {Single: true},
		payment.Schedule:    {Trigger: payment.Timer, Restarts: true},
		payment.Request:     {Trigger: payment.Route, Restarts: true, Single: true},
	}[kind]
}

// A Finder finds the scopes of one program.
type Finder struct {
	values *value.Tracer
	guards *guard.Simulator

	delivering map[*ir.Func]bool // they may wrap the receipt of a message
	waiting    map[*ir.Func]bool // they wait for the clock once
	askers     map[string]map[*ir.Func]bool
	receipts   map[*value.Frame][]receipt
	reentries  map[*ir.Func][]ir.Instr
}

// NewFinder returns a Finder.
func NewFinder(values *value.Tracer, guards *guard.Simulator) *Finder {
	return &Finder{
		values:     values,
		guards:     guards,
		delivering: deliveringFuncs(values.Program),
		waiting:    map[*ir.Func]bool{},
		askers:     map[string]map[*ir.Func]bool{},
		receipts:   map[*value.Frame][]receipt{},
		reentries:  map[*ir.Func][]ir.Instr{},
	}
}

// Surroundings are what a function puts around one of its calls.
type Surroundings struct {
	Scopes []Scope  // outermost first
	Batch  *ir.Loop // the innermost loop whose passes are for different things, if there is one
	Drain  Drain
	// Unserved says that the call has nothing to do with what a channel handed the function.
	Unserved bool
	// Awaits is a receive, not handed to in this frame, of work that the user's own code sends for the call.
	Awaits ir.Instr
	Notes  []finding.Step // why each loop is or is not a scope
}

// Around returns what surrounds a call in f that leads to Stripe.
func (x *Finder) Around(f *value.Frame, call ir.Instr) Surroundings {
	var around Surroundings
	if receive := f.Receive(); receive.Valid() {
		around.Unserved = !servesHandoff(call, receive)
	}
	consumer, consumes := x.received(f, call)
	if consumes {
		around.Scopes = append(around.Scopes, consumer)
	} else if !f.Receive().Valid() {
		around.Awaits = awaited(call)
	}
	if again, ok := x.recursion(f, call); ok {
		around.Scopes = append(around.Scopes, again)
	}
	for _, loop := range call.Loops() {
		polls := consumes && slices.ContainsFunc(x.receipts[f], func(r receipt) bool { return loop.Contains(r.Instr) })
		s, why := x.classify(f, call, loop, polls)
		if s.Kind != 0 {
			around.Scopes = append(around.Scopes, s)
		}
		if s.PerItem || s.Kind == 0 && !polls {
			around.Batch = loop
		}
		around.Notes = append(around.Notes, loop.Start().Step(why))
	}
	if second, ok := x.secondCall(f, call); ok {
		around.Scopes = append(around.Scopes, second)
	}
	if resent, ok := x.resent(f, call); ok {
		around.Scopes = append(around.Scopes, resent)
	}
	if around.Batch != nil {
		around.Drain = drainOf(call, around.Batch)
	}
	return around
}

// awaited returns the receive whose value a call works on, if visible code sends that.
func awaited(call ir.Instr) ir.Instr {
	for receive := range call.Func.Each(digest.Receive) {
		sent := !receive.Has(digest.Signal) && len(call.Func.Program.Senders(receive)) > 0
		if sent && call.After(receive) && call.Uses(receive) {
			return receive
		}
	}
	return ir.Instr{}
}

// servesHandoff reports whether a call works on what a receive yields, or is in
// a loop that a signal wakes.
func servesHandoff(call, receive ir.Instr) bool {
	if receive.Has(digest.Signal) {
		return call.After(receive) && len(receive.Loops()) > 0 && call.InLoopsOf(receive)
	}
	return receive.Reaches(call) && call.Uses(receive)
}

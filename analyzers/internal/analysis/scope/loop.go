package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A loop is judged by two questions, and not by its shape: what changes between
// its passes, and what ends it.
//
//	What changes       What ends it                       It is
//	nothing            the payment's success              a retry
//	the item           the first success                  a retry, if the payment stays the same
//	the item           the input, to which failures go back   a retry
//	the item           the end of the input               a batch, however it is paced
//	the message        anything                           a consumer's poll loop
//	only the clock     nothing, or anything but the work  a schedule

// classify returns the scope that a loop around a call is, if any, and why.
func (x *Finder) classify(f *value.Frame, call ir.Instr, loop *ir.Loop, polls bool) (_ Scope, why string) {
	name := f.Func.Name()
	retry := Scope{Region: Region{Loop: loop}, Kind: payment.Retry, Opener: loop.Start()}
	this, walks := pass{x, f, call, loop}, WalksItems(call, loop)
	next := x.guards.Continuations(f, call, guard.Extent{Loop: loop, Stop: []ir.Instr{call}})
	switch {
	case repeatsFailure(next) && this.keepsFailures(next):
		retry.Note = name + " keeps what failed, and tries it again"
		return retry, "the loop is a retry: what fails stays in its input"
	case repeatsFailure(next) && endsOnSuccess(call, next):
		retry.Note, retry.PerItem = name+" tries again in a loop until it succeeds", walks
		retry.Provider = walks && call.Op == digest.Invoke && WalksItems(call.Arg(0), loop)
		if walks {
			return retry, "the loop takes the next item after a failure, and is a retry if that is for the same payment"
		}
		return retry, "the loop is a retry: it comes round after a failure, and ends on success"
	case polls:
		return Scope{}, "the loop polls a broker, and meets another message on each pass"
	}
	driver := x.driver(f, call, loop)
	finishes := func(exit ir.Branch) bool { return x.finishes(f, call, loop, exit) }
	if driver.Valid() && !slices.ContainsFunc(loop.Exits(), finishes) {
		s := Scope{
			Region: Region{Loop: loop}, Kind: payment.Schedule, Opener: driver,
			Note: name + " runs on a timer, in every replica",
		}
		s.Label = interval(f.Func) + ", " + name
		return s, "the loop is a schedule: the clock drives it, and the work does not end it"
	}
	if guard.Stops(next, guard.Failed) && this.awaitsSuccess() {
		retry.Note = name + " tries again in a loop until it succeeds"
		return retry, "the loop is a retry: it comes round after a failure, and only a success moves it on"
	}
	if walks {
		return Scope{}, "the loop is no scope: each pass takes another item"
	}
	return Scope{}, "the loop is no scope: neither a failure nor the clock brings it round for good"
}

// repeatsFailure reports whether a loop comes round when its call, or what follows it, fails.
func repeatsFailure(next []guard.Continuation) bool {
	return guard.Stops(next, guard.Failed) || guard.Stops(next, guard.FailedLater)
}

// endsOnSuccess reports whether a loop stops when its call and what follows it succeed.
func endsOnSuccess(call ir.Instr, next []guard.Continuation) bool {
	// It may want more of a success than a nil error, such as a status.
	byStatus := func(c guard.Continuation) bool {
		test := c.Exit.Test
		if c.Outcome != guard.Succeeded || !test.Valid() || !test.Uses(call) {
			return false
		}
		alsoOnFailure := slices.ContainsFunc(next, func(other guard.Continuation) bool {
			return other.Outcome == guard.Failed && other.Exit == c.Exit
		})
		return !alsoOnFailure && test.Is("==", "!=") && test.Arg(1).Class == digest.Text && !test.Arg(1).IsZero()
	}
	return !guard.Stops(next, guard.Succeeded) || slices.ContainsFunc(next, byStatus)
}

// onError returns the error that a block of a loop runs only after, or none.
func onError(block ir.Block, loop *ir.Loop) ir.Instr {
	for branch := range loop.Func.Controls(block) {
		if !loop.Has(branch.From) {
			break
		}
		if err, failed := branch.Failure(); failed {
			return err
		} else if !err.Valid() && branch.Holds && ir.Is[catalog.Inspect](branch.Test.Library()) {
			break // one error in particular
		}
	}
	return ir.Instr{}
}

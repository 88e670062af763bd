package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Prior checks and age limits are not atomic, so there is no winner to follow.
// They are found by dependence instead: a branch that can keep the call from
// running, and whose test rests on a read. A read of a table, whose values are
// known, is only collected here, and is judged in record.go.

// Precautions are what a function does before a call, on every way to it, that may
// add up to a prior check or an age limit. Their locations have no Frame.
type Precautions struct {
	Checks []Check
	Writes []Reached
	Limits []Limit
}

// A Check is a read whose result may keep the call from running.
type Check struct {
	Reached
	Gate    ir.Branch // it has no Test if a callee may be the one to decide
	Creates Reached   // the insert that is made if it finds nothing, if there is one
}

// Precautions returns those of f's own function before a call.
func (s *Simulator) Precautions(f *value.Frame, call ir.Instr) Precautions {
	var found Precautions
	gates := slices.Collect(call.Gates())
	for _, gate := range gates {
		if limit, ok := s.limitsAge(f, gate, true); ok && alwaysTested(gate, call) {
			found.Limits = append(found.Limits, limit)
		}
	}
	for earlier := range f.Func.All() {
		if !earlier.Op.IsCall() || earlier.Has(digest.Deferred|digest.Go) || !earlier.Dominates(call) {
			continue
		}
		for _, seen := range s.Actions(f, earlier) {
			if seen.writes() {
				found.Writes = append(found.Writes, seen)
			}
			if seen.readsTable() && !slices.ContainsFunc(earlier.Edges(), s.Pays) {
				found.Checks = append(found.Checks, Check{seen, lastGate(gates, earlier), s.creation(f, seen, call)})
			} else if check, ok := checksList(gates, earlier, seen); ok {
				found.Checks = append(found.Checks, check)
			} else if gate, ok := checks(gates, earlier, seen); ok && !seen.readsTable() {
				found.Checks = append(found.Checks, Check{Reached: seen, Gate: gate})
			}
			if limit, ok := s.picksRecent(f, seen); ok && s.worksOn(f, seen, call) {
				found.Limits = append(found.Limits, limit)
			}
		}
	}
	return found
}

func (a *Action) writes() bool {
	return a.Effect == Save || a.Effect == Upsert || a.Effect == Acquire && a.Kind&payment.Claim != 0
}

// restsOn reports whether v is computed from what a call yields, through operators
// and libraries but not through other reads or the user's functions.
func restsOn(v, call ir.Instr) bool {
	return v.DependsThrough(func(in ir.Instr) bool { return in == call }, func(in ir.Instr) bool {
		library := in.Library()
		return !in.Op.IsCall() || library != nil && !touches(library) || in.Class == digest.Bool
	})
}

// gatedBy reports whether what an earlier call yields can keep a call from running.
func gatedBy(call, earlier ir.Instr) bool {
	for gate := range call.Gates() {
		if restsOn(gate.Test, earlier) {
			return true
		}
	}
	return false
}

// lastGate returns the last of the gates that rest on a call, or none.
func lastGate(gates []ir.Branch, call ir.Instr) ir.Branch {
	for _, gate := range slices.Backward(gates) {
		if restsOn(gate.Test, call) {
			return gate
		}
	}
	return ir.Branch{}
}

// checks returns the gate at which what the call read finds keeps a later one from
// running, provided that a failure of the read does so too.
func checks(gates []ir.Branch, read ir.Instr, seen Reached) (finds ir.Branch, ok bool) {
	if seen.Effect != Read {
		return finds, false
	}
	failsClosed := false
	for _, gate := range gates {
		if body := rangeBody(read); body.Valid() && gate.Test.DependsThrough(capturedBy(body), isNoCall(gate.Test)) {
			finds, ok, failsClosed = gate, true, true // heedsFailure looks into the body
			continue
		}
		if !restsOn(gate.Test, read) {
			continue
		}
		switch err, failed := gate.Failure(); {
		case err.Valid() && !failed:
			failsClosed = true
			if read.Class == digest.Error && seen.Below != nil && !ok { // a helper that answers only with an error
				finds, ok = gate, decidesWithin(seen)
			}
		case passesOnSentinel(gate):
			failsClosed = true
			if !ok {
				finds, ok = gate, true
			}
		case !gate.Test.Takes(digest.Error) || failed:
			if _, empty, tested := gate.Emptiness(); !isLoopOver(gate) && (empty || !tested) && !admitsFound(gate) {
				finds, ok = gate, true
				failsClosed = failsClosed || refusesOnFailure(gate)
			}
		}
	}
	return finds, ok && failsClosed && heedsFailure(seen.Instr)
}

// checksList is checks for a read of one object at Stripe that comes with a list of others:
//
//	for _, sub := range customer.Subscriptions.Data {
func checksList(gates []ir.Branch, read ir.Instr, seen Reached) (Check, bool) {
	if lookup, _ := ir.Role[catalog.Lookup](seen.Call); lookup.Resource == "" || seen.Store != "" {
		return Check{}, false
	}
	var listed string
	lists := func(in ir.Instr) bool {
		if in.Op != digest.Field || catalog.Lists(in.Symbol()) == "" {
			return false
		}
		listed = catalog.Lists(in.Symbol())
		return true
	}
	gates = slices.DeleteFunc(slices.Clone(gates), func(gate ir.Branch) bool {
		return !gate.Test.Takes(digest.Error) && !gate.Test.DependsThrough(lists, isNoCall(gate.Test))
	})
	gate, ok := checks(gates, read, seen)
	if !ok || listed == "" || gate.Test.Takes(digest.Error) {
		return Check{}, false
	}
	search := *seen.Action
	search.Store = StripeStore(listed)
	return Check{Reached: Reached{seen.Location, &search}, Gate: gate}, true
}

// rangeBody returns the closure that is the body of a loop such as
//
//	for intent, err := range read(...) {
//
// or none. The loop returns, and hands on what it finds, through the variables that it captures.
func rangeBody(read ir.Instr) ir.Instr {
	for _, user := range read.Users() {
		// Since stripe-go v84 a list hands out its iterator, as in List(ctx, params).All(ctx).
		iterates := user.Class == digest.Function && user.Library() != nil && user.Library().Receiver() == read
		if iterates && len(user.Users()) == 1 {
			user = user.Users()[0]
		}
		for user.Op == digest.Same && len(user.Users()) == 1 {
			user = user.Users()[0]
		}
		if user.Op == digest.Apply && len(user.Args) == 2 && user.Arg(1).Op == digest.Closure {
			return user.Arg(1)
		}
	}
	return ir.Instr{}
}

func capturedBy(closure ir.Instr) func(ir.Instr) bool {
	return func(v ir.Instr) bool {
		return v.Op == digest.Alloc && v.Class != digest.Text && slices.Contains(closure.Args, v.Ref)
	}
}

// passesOnSentinel reports whether a gate lets through only one error, such as "no rows".
func passesOnSentinel(gate ir.Branch) bool {
	if ir.Is[catalog.Inspect](gate.Test.Library()) {
		return gate.Holds
	}
	compares := gate.Test.Is("==", "!=") && gate.Test.Arg(0).Class == digest.Error && !gate.Test.Arg(1).IsZero()
	return compares && gate.Test.Is("==") == gate.Holds
}

// isLoopOver reports whether a gate is the condition of a loop that goes on with
// what was read, so that finding something lets the call run.
func isLoopOver(gate ir.Branch) bool {
	loop := gate.Test.Func.LoopAt(gate.From)
	return loop != nil && loop.Has(gate.To)
}

// decidesWithin reports whether the function that makes a read branches on what it finds.
func decidesWithin(seen Reached) bool {
	return seen.Instr.Func.Any(func(in ir.Instr) bool {
		return in.Op == digest.If && !in.Arg(0).Takes(digest.Error) && restsOn(in.Arg(0), seen.Instr)
	})
}

// heedsFailure reports whether the function that makes a read looks at an error of it.
func heedsFailure(read ir.Instr) bool {
	if body := rangeBody(read); body.Valid() {
		fn := read.Func.Program.Func(body.Symbol())
		return fn != nil && fn.Any(func(in ir.Instr) bool { // it returns the error, or keeps it
			return in.Op == digest.Store && in.Arg(0).Op == digest.Free && in.Arg(1).DependsOn(func(v ir.Instr) bool {
				return v.Op == digest.Param && v.Class == digest.Error
			})
		})
	}
	return read.Func.Any(func(in ir.Instr) bool {
		return in.Class == digest.Error && len(in.Users()) > 0 && restsOn(in, read) ||
			in.Op == digest.Return && slices.ContainsFunc(in.Operands(), func(v ir.Instr) bool { return v == read })
	})
}

// testsPresence reports whether the gate asks if there is a record, and not what state it is in.
func (c Check) testsPresence() bool {
	test := c.Gate.Test
	return !test.Is("==", "!=") || test.Arg(1).Class != digest.Text || test.Arg(1).IsZero()
}

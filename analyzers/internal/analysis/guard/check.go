package guard

import (
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Prior checks and age limits are not atomic, so there is no winner to follow.
// They are found by dependence instead: a branch that can keep the call from
// running, and whose test rests on a read.

// Precautions are what a function does before a call, on every way to it, that may
// add up to a prior check or an age limit. Their locations have no Frame.
type Precautions struct {
	Checks []Check
	Writes []Reached
	Limits []Limit
}

// A Check is a read whose result can keep the call from running, and whose failure does.
type Check struct {
	Reached
	Gate ir.Branch
}

// A Limit refuses work that is older than Age.
type Limit struct {
	value.Location
	Action *Action // nil if it is a test in Go
	Age    time.Duration
}

// Precautions returns those of f's own function before a call.
func (s *Simulator) Precautions(f *value.Frame, call ir.Instr) Precautions {
	var found Precautions
	gates := slices.Collect(call.Gates())
	for _, gate := range gates {
		if age, ok := s.limitsAge(f, gate); ok {
			found.Limits = append(found.Limits, Limit{Location: value.Location{Instr: gate.Test}, Age: age})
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
			if gate, ok := checks(gates, earlier, seen); ok {
				found.Checks = append(found.Checks, Check{seen, gate})
			}
			if age, ok := s.picksRecent(f, seen); ok && (call.Uses(earlier) || gatedBy(call, earlier)) {
				found.Limits = append(found.Limits, Limit{seen.Location, seen.Action, age})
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

// checks returns the gate at which what the call read finds keeps a later one from
// running, provided that a failure of the read does so too.
func checks(gates []ir.Branch, read ir.Instr, seen Reached) (finds ir.Branch, ok bool) {
	if seen.Effect != Read && seen.Statement.Kind != sqltext.LockRows {
		return finds, false
	}
	failsClosed := false
	for _, gate := range gates {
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
			if !isLoopOver(gate) {
				finds, ok = gate, true
			}
		}
	}
	return finds, ok && failsClosed && heedsFailure(seen.Instr)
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
	return read.Func.Any(func(in ir.Instr) bool {
		return in.Class == digest.Error && len(in.Users()) > 0 && restsOn(in, read) ||
			in.Op == digest.Return && slices.ContainsFunc(in.Operands(), func(v ir.Instr) bool { return v == read })
	})
}

// Finds reports whether a later run of c finds what a write left, and stops.
func (c Check) Finds(write Reached) bool {
	if c.Store == "" || c.Store != write.Store {
		return false
	}
	if kind := write.Statement.Kind; kind != sqltext.Update && kind != sqltext.UpdateOnce {
		return kind != sqltext.Delete && c.testsPresence()
	}
	return slices.ContainsFunc(write.Statement.Writes, func(w sqltext.Write) bool {
		return c.tests(w.Column) && c.stopsAt(w.Value)
	})
}

// testsPresence reports whether the gate asks if there is a record, and not what state it is in.
func (c Check) testsPresence() bool {
	test := c.Gate.Test
	return !test.Is("==", "!=") || test.Arg(1).Class != digest.Text || test.Arg(1).IsZero()
}

func (c Check) tests(column string) bool {
	named := false
	matches := c.Gate.Test.DependsThrough(func(in ir.Instr) bool {
		own := in.Op == digest.Field && in.Func.Program.Owns(in.Symbol()) && in.Class < digest.Pointer
		named = named || own
		return own && schema.ColumnName(in.Symbol().Name()) == column
	}, func(in ir.Instr) bool { return !in.Op.IsCall() })
	if named {
		return matches
	}
	return slices.ContainsFunc(c.Statement.Results, func(r sqltext.Result) bool { return r.Value.Text == column }) ||
		slices.ContainsFunc(c.Statement.Tests, func(t sqltext.Test) bool { return t.Column == column })
}

// stopsAt reports whether the gate may stop a run that reads a written value.
func (c Check) stopsAt(written sqltext.Expr) bool {
	test := c.Gate.Test
	if written.Kind != sqltext.Literal || c.testsPresence() || test.Arg(1).Op != digest.Const {
		return written.Kind != sqltext.Step
	}
	passesIfEqual := test.Is("==") == c.Gate.Holds
	return passesIfEqual != (test.Arg(1).Text() == written.Text)
}

// limitsAge returns the age up to which a gate such as
//
//	if time.Since(order.Created) > 23*time.Hour { return errTooOld }
//
// lets work through, if the time that it goes by does not move.
func (s *Simulator) limitsAge(f *value.Frame, gate ir.Branch) (time.Duration, bool) {
	less, ok := s.values.Comparison(f, gate.Test, gate.Holds)
	if !ok || less.Clock <= 0 || less.Other != -less.Clock || less.Offset >= 0 || less.Moves {
		return 0, false
	}
	return time.Duration(-less.Offset / less.Clock), true
}

// picksRecent returns the age up to which a statement with a condition such as
//
//	WHERE created_at > now() - interval '23 hours'
//
// picks rows, if the column that it goes by does not move.
func (s *Simulator) picksRecent(f *value.Frame, seen Reached) (time.Duration, bool) {
	seen.Frame = f
	for _, test := range seen.Statement.Tests {
		rewritten := slices.ContainsFunc(seen.Statement.Writes, func(w sqltext.Write) bool { return w.Column == test.Column })
		if test.Optional || test.Operator != ">" && test.Operator != ">=" || rewritten || value.Moves(seen.Table, test.Column) {
			continue
		}
		if offset, ok := s.clockOffset(seen.Location, seen.Call, test.Values[0]); ok && offset < 0 {
			return -offset, true
		}
	}
	return 0, false
}

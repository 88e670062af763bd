package guard

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Limit refuses work that is older than Age.
type Limit struct {
	value.Location
	Action *Action // nil if it is a test in Go
	Age    time.Duration
	Column *value.Column // that it goes by, if any
}

// limitsAge returns the age up to which a gate such as
//
//	if time.Since(order.Created) > 23*time.Hour { return errTooOld }
//
// lets work through, if the time that it goes by does not move. With orHelper,
// the test may be in a function that answers with an error.
func (s *Simulator) limitsAge(f *value.Frame, gate ir.Branch, orHelper bool) (Limit, bool) {
	if err, failed := gate.Failure(); err.Valid() {
		if failed || !orHelper || err.Op != digest.Call || len(err.Edges()) != 1 || err.Edges()[0].Func == nil {
			return Limit{}, false
		}
		return s.helperLimit(f, err.Edges()[0])
	}
	less, ok := s.values.Comparison(f, gate.Test, gate.Holds)
	isAge := ok && less.Clock > 0 && math.Abs(less.Other/less.Clock+1) < 1e-9
	if !isAge || less.Offset >= 0 || less.Moves {
		return Limit{}, false
	}
	age := time.Duration(-less.Offset / less.Clock).Round(time.Millisecond)
	return Limit{Location: value.Location{Instr: gate.Test}, Age: age, Column: less.Column}, true
}

// helperLimit returns a limit that lies on every way to a "return nil" of e's target.
func (s *Simulator) helperLimit(f *value.Frame, e *ir.Edge) (limit Limit, ok bool) {
	for ret := range e.Func.Each(digest.Return) {
		if !ret.Arg(0).IsZero() {
			continue
		}
		ok = false
		for gate := range e.Func.Controls(ret.Block()) {
			if found, limits := s.limitsAge(f.Enter(e), gate, false); limits {
				limit, ok = found, true
				limit.Location = limit.Above(e)
			}
		}
		if !ok {
			break
		}
	}
	return limit, ok
}

// picksRecent returns the age up to which a statement with a condition such as
//
//	WHERE created_at > now() - interval '23 hours'
//
// picks rows, if the column that it goes by does not move.
func (s *Simulator) picksRecent(f *value.Frame, seen Reached) (Limit, bool) {
	at := seen.Location
	at.Frame = f
	for _, test := range seen.Statement.Tests {
		if test.Optional || !isRecency(test) || value.Moves(seen.Table, test.Column) {
			continue
		}
		q := s.Query(at, seen.Action)
		_, rewritten := q.Written(test.Column)
		if offset, ok := s.clockOffset(q, test.Values[0]); ok && offset < 0 && !rewritten {
			column := &value.Column{Table: cmp.Or(test.Table, seen.Store), Name: test.Column}
			return Limit{seen.Location, seen.Action, -offset.Round(time.Millisecond), column}, true
		}
	}
	return Limit{}, false
}

// alwaysTested reports whether a gate is on every way to a call, but for a test
// that there is a time or a limit at all, as in "limit > 0 && age > limit".
func alwaysTested(gate ir.Branch, call ir.Instr) bool {
	isTime := func(in ir.Instr) bool { return catalog.IsTime(in.Type()) || catalog.IsDuration(in.Type()) }
	for outer := range call.Func.Controls(gate.From) {
		if !call.Func.Dominates(outer.To, call.Block()) && !outer.Test.DependsThrough(isTime, isNoCall(outer.Test)) {
			return false
		}
	}
	return true
}

func isNoCall(but ir.Instr) func(ir.Instr) bool {
	return func(in ir.Instr) bool { return in == but || !in.Op.IsCall() }
}

// worksOn reports whether a call is made for the rows that a statement picks, and
// not for want of any, or for their sum.
func (s *Simulator) worksOn(f *value.Frame, seen Reached, call ir.Instr) bool {
	uses := call.Uses(seen.Anchor())
	if !seen.readsTable() {
		return uses || gatedBy(call, seen.Anchor())
	}
	arrives := func(v verdict) bool { return s.arrives(s.newRerun(seen, v, nil), []Step{{f, call}}) }
	isColumn := func(r sqltext.Result) bool { return r.Name == "*" || r.Value.Kind == sqltext.Column }
	return arrives(won) && (uses && slices.ContainsFunc(seen.Statement.Results, isColumn) || !arrives(lost))
}

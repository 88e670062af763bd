package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

func (j *judge) miss(g payment.Guard, kind payment.GuardKind, why string) {
	if !slices.ContainsFunc(j.path.Misses, func(m payment.NearMiss) bool { return m.Site == g.Site }) {
		j.path.Misses = append(j.path.Misses, payment.NearMiss{Guard: g, Kind: kind, Why: why})
	}
}

// explain adds what else a reader may take for a guard, most like one first.
func (j *judge) explain() {
	i := slices.IndexFunc(j.path.Scopes, func(s payment.Scope) bool { return !s.Guarded })
	if i < 0 {
		return
	}
	// A plain insert is most often just a record, so it goes last.
	var inserts []payment.NearMiss
	j.path.Misses = slices.DeleteFunc(j.path.Misses, func(m payment.NearMiss) bool {
		untold := slices.ContainsFunc(j.history, func(e guard.Event) bool { return e.Untold && e.Instr.Position() == m.Position })
		if untold {
			inserts = append(inserts, m)
		}
		return untold
	})
	for _, effects := range [][]guard.Effect{{guard.Acquire}, {guard.Upsert, guard.InMemory}, {guard.Read}} {
		for _, f := range j.frames(j.scopes[i].frame) {
			call := j.callIn(f)
			for other := range f.Func.All() {
				if other == call || !other.Op.IsCall() && other.Op != digest.Element || !other.Precedes(call) && !call.Precedes(other) {
					continue
				}
				for _, seen := range j.Sightings(f, other) {
					if kind, why := j.resembles(f, seen, other, call); slices.Contains(effects, seen.Effect) && why != "" {
						j.miss(j.guard(seen.Location, seen.Action), kind, why)
					}
				}
			}
		}
	}
	j.path.Misses = append(j.path.Misses, inserts...)
}

// resembles says how an action behind the instruction other fails to guard call.
func (j *judge) resembles(f *flow.Frame, seen guard.Sighting, other, call program.Instr) (payment.GuardKind, string) {
	const either = payment.Claim | payment.Lock
	switch seen.Effect {
	case guard.Acquire:
		switch {
		case seen.Statement.Kind == sqltext.Insert,
			slices.ContainsFunc(j.history, func(e guard.Event) bool { return e.Instr == seen.Instr && e.Kind == guard.Won }):
		case !other.Dominates(call) && !seen.Read():
		case call.Precedes(other):
			return seen.Kind, "comes after the call"
		case !other.Dominates(call):
			return seen.Kind, "is on only some of the paths to the call"
		case !seen.Read() || dropped(other):
			return seen.Kind, "does not stop the loser: its outcome is dropped"
		case j.undone(f, seen.Action, other, call):
			return seen.Kind, "is released or rolled back before the call"
		case seen.NeedsTx() && !j.inside(payment.Transaction):
			return seen.Kind, "ends with its transaction, before the call"
		default:
			return seen.Kind, "does not stop the loser: its outcome is tested the wrong way round, or not on every path"
		}
	case guard.Upsert:
		if other.Dominates(call) && gates(other, call) {
			return payment.Claim, "is an upsert, which always succeeds"
		}
	case guard.InMemory:
		if other.Dominates(call) && (seen.Below == nil && other.Class == digest.Void || gates(other, call)) {
			return either, "holds within one process only"
		}
	case guard.Read:
		if other.Dominates(call) && gates(other, call) {
			return payment.Claim, "only reads, and a repeat can slip in before the write"
		}
	}
	return 0, ""
}

// dropped reports whether nothing reads the first result of a call.
func dropped(call program.Instr) bool {
	results := call.Results()
	return len(results) > 0 && len(results[0].Users()) == 0
}

// undone reports whether a release or the end of a transaction lies on every way
// from a guard to a call, or within the guard's own wrapper.
func (j *judge) undone(f *flow.Frame, a *guard.Action, taken, call program.Instr) bool {
	for in := range f.Func.All() {
		if !in.Op.IsCall() || in.Has(digest.Deferred) || in != taken && !(taken.Dominates(in) && in.Dominates(call)) {
			continue
		}
		has := func(effect guard.Effect) bool {
			return slices.ContainsFunc(j.Sightings(f, in), func(seen guard.Sighting) bool { return seen.Effect == effect })
		}
		if has(guard.Release) || (in != taken || a.NeedsTx()) && has(guard.Commit) || has(guard.Rollback) && !has(guard.Commit) {
			return true
		}
	}
	return false
}

// gates reports whether what check yields, other than an error, decides whether
// call runs.
func gates(check, call program.Instr) bool {
	loops := call.Loops()
	for branch := range call.Func.Controls(call.Block()) {
		test := branch.Test
		if test.Op == digest.Compute && test.Arg(0).Class == digest.Error ||
			slices.ContainsFunc(loops, func(l *program.Loop) bool { return l.Head == branch.From }) {
			continue
		}
		if uses(test, check) {
			return true
		}
	}
	return false
}

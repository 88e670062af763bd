package guard

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Lookalike is something near a call that was evidently meant to guard it, and does not.
type Lookalike struct {
	Reached
	Of  payment.GuardKind // what it looks like
	Why string            // completes a sentence that starts with its name
}

// Lookalikes returns those of f's own function around a call, most like a guard
// first.
func (s *Simulator) Lookalikes(f *value.Frame, call ir.Instr) []Lookalike {
	var found []Lookalike
	for other := range f.Func.All() {
		remembers := other.Op == digest.Element && other.Arg(0).Class == digest.Map && s.remembers(other.Holder())
		if other == call || !other.Op.IsCall() && !remembers {
			continue
		}
		if !other.Precedes(call) && !call.Precedes(other) {
			found = append(found, s.bypassed(f, other, call)...)
			continue
		}
		if slices.ContainsFunc(other.Edges(), s.Pays) {
			continue // what guards another payment was not meant for this one
		}
		actions := s.Actions(f, other)
		if remembers {
			actions = []Reached{inMap(value.Location{Instr: other})}
		}
		for _, seen := range actions {
			if kind, why := s.resembles(f, seen, other, call); why != "" {
				found = append(found, Lookalike{s.behindMutex(seen), kind, why})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Lookalike) int {
		return cmp.Compare(likeness(b.Effect), likeness(a.Effect))
	})
	return found
}

// inMap returns the look-up of an entry as an action.
func inMap(entry value.Location) Reached {
	return Reached{entry, &Action{Effect: InMemory, label: ir.Spell(entry.Instr.Holder().Symbol())}}
}

// behindMutex returns the map that a helper answers from in place of the mutex that only protects it.
func (s *Simulator) behindMutex(seen Reached) Reached {
	if seen.Effect != InMemory || seen.Below == nil || seen.Instr.Class != digest.Void {
		return seen
	}
	for in := range seen.Instr.Func.All() {
		if s.isDecidingEntry(in) {
			seen.Instr = in
			return inMap(seen.Location)
		}
	}
	return seen
}

// bypassed returns the guards behind other that decide on another call of the handler which call runs:
//
//	if key == "" {
//		next.ServeHTTP(w, r)
//	} else if reserve(key) {
//		next.ServeHTTP(w, r)
//	}
func (s *Simulator) bypassed(f *value.Frame, other, call ir.Instr) (found []Lookalike) {
	isGuardedTwin := func(twin ir.Instr) bool {
		return twin.Op == call.Op && twin.Symbol() == call.Symbol() && twin.Arg(0).SameSource(call.Arg(0)) &&
			other.Dominates(twin) && decidesOn(twin, other)
	}
	if call.Op != digest.Invoke && call.Op != digest.Apply || !other.Op.IsCall() || !f.Func.Any(isGuardedTwin) {
		return nil
	}
	for _, seen := range s.Actions(f, other) {
		if seen.Effect == Acquire && !seen.incidental() && s.wrapped(f, seen) {
			found = append(found, Lookalike{seen, seen.Kind, onSomePaths})
		}
	}
	return found
}

const onSomePaths = "is on only some of the paths to the call"

func likeness(effect Effect) int {
	return slices.Index([]Effect{Read, InMemory, Upsert, Acquire}, effect)
}

// remembers reports whether the program adds entries to a field or variable as it runs.
func (s *Simulator) remembers(holder ir.Instr) bool {
	return holder.Valid() && s.program.Owns(holder.Symbol()) &&
		slices.ContainsFunc(s.program.Stores(holder.Symbol()), func(store ir.Instr) bool {
			return store.Arg(0).Op == digest.Element && store.Arg(0).Arg(1).Op != digest.Const
		})
}

// resembles says how an action behind the instruction other fails to guard call.
func (s *Simulator) resembles(f *value.Frame, seen Reached, other, call ir.Instr) (payment.GuardKind, string) {
	const either = payment.Claim | payment.Lock
	decides := func() bool { return other.Dominates(call) && decidesOn(call, other) }
	switch {
	case seen.Effect == Acquire && !seen.incidental() && (s.wrapped(f, seen) || s.picksWork(f, seen, call)):
		return seen.Kind, s.flaw(f, seen, other, call)
	case seen.Effect == Upsert && decides() && s.wrapped(f, seen) && !s.ensuresRow(f, seen, call):
		return payment.Claim, "is an upsert, which always succeeds"
	case seen.Effect == Save && keepsCondition(seen) && isHeeded(seen) && decides() && s.wrapped(f, seen):
		return payment.Claim, "leaves its own condition true, so a repeat wins it again"
	case seen.Effect == InMemory && s.guardsInProcess(seen, call):
		return either, "holds within one process only"
	case seen.Effect == Read && decides() && s.writtenAfter(f, seen, call):
		return payment.Claim, "only reads, so a repeat can slip in before the write"
	}
	return 0, ""
}

// guardsInProcess reports whether a map, a flag or a mutex stands between two runs of a call.
func (s *Simulator) guardsInProcess(seen Reached, call ir.Instr) bool {
	switch at := seen.Anchor(); {
	case !at.Dominates(call):
		return false
	case at.Op == digest.Element:
		return !call.Uses(at) && s.skipsKnown(at, call)
	case seen.Below == nil && at.Class == digest.Void:
		return s.encloses(at, call)
	}
	return s.excludesInProcess(seen, call)
}

func (s *Simulator) flaw(f *value.Frame, seen Reached, other, call ir.Instr) string {
	read := isHeeded(seen) && !dropped(other)
	if role, _ := ir.Role[catalog.Acquire](seen.Call); role.Plain && !read {
		return ""
	}
	counts := slices.ContainsFunc(seen.Statement.Writes, func(w sqltext.Write) bool {
		return w.Value.Kind == sqltext.Step
	})
	switch {
	case seen.Kind == payment.Claim && seen.Below != nil && isHeeded(seen) && other.Class == digest.Void:
		return "" // a helper that tests a claim and tells no one guards its own work
	case seen.Kind == payment.Claim && s.ensuresRow(f, seen, call), guardsOtherWork(other, call):
		return ""
	case call.Precedes(other) && call.Has(digest.Go):
		return "" // it may well run first, as when workers are started before their queue is polled
	case call.Precedes(other):
		// An update that counts, as of stock under a version, is other work.
		records := seen.Statement.Kind == sqltext.UpdateOnce && (!read || counts) || !isHeeded(seen)
		if records || seen.Kind == payment.Lock {
			return "" // it records the outcome, or locks what that goes into
		}
		return "comes after the call"
	case !other.Dominates(call) && (!read || !call.InLoopsOf(other)):
		return "" // it decides nothing, or is for the items of an earlier loop
	case !other.Dominates(call) && seen.Statement.Kind == sqltext.LockRows && seen.Below != nil:
		return "" // a helper locks the row that it works on, such as a sequence's
	case !other.Dominates(call):
		return onSomePaths
	case !read && (counts || isUpkeep(seen) || addsBatch(seen)):
		return ""
	case !read:
		return "has its outcome dropped, so the loser goes on"
	case s.undone(f, seen.Action, other, call):
		return "is released or rolled back before the call"
	case seen.NeedsTx():
		return "ends with its transaction, before the call"
	}
	return "is tested the wrong way round or not on every path, so the loser goes on"
}

// dropped reports whether nothing reads the first result of a call.
func dropped(call ir.Instr) bool {
	results := call.Results()
	return len(results) > 0 && len(results[0].Users()) == 0
}

// encloses reports whether a mutex that is locked before a call is not unlocked before it.
func (s *Simulator) encloses(lock, call ir.Instr) bool {
	return lock.Dominates(call) && !lock.Func.Any(func(in ir.Instr) bool {
		between := in.Op == digest.Call && !in.Has(digest.Deferred) && lock.Dominates(in) && in.Dominates(call)
		return between && len(in.Args) == 1 && in.Arg(0).SameSource(lock.Arg(0))
	})
}

// undone reports whether a release or the end of a transaction lies on every way
// from a guard to a call, or within the guard's own wrapper.
func (s *Simulator) undone(f *value.Frame, a *Action, taken, call ir.Instr) bool {
	return f.Func.Any(func(in ir.Instr) bool {
		between := taken.Dominates(in) && in.Dominates(call)
		if !in.Op.IsCall() || in.Has(digest.Deferred) || in != taken && !between {
			return false
		}
		has := func(effect Effect) bool {
			return slices.ContainsFunc(s.Actions(f, in), func(seen Reached) bool { return seen.Effect == effect })
		}
		committed := (in != taken || a.NeedsTx()) && has(Commit)
		return has(Release) || committed || has(Rollback) && !has(Commit)
	})
}

// decidesOn reports whether what check yields, other than a failure, decides whether call runs.
func decidesOn(call, check ir.Instr) bool {
	for gate := range call.Gates() {
		err, failed := gate.Failure()
		if (!err.Valid() || failed) && !isLoopOver(gate) && restsOn(gate.Test, check) {
			return true
		}
	}
	return false
}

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

// Most locks, conditional writes and maps near a payment serve other work: a cache, a
// sequence, a migration, a queue. The tests here tell which were meant for the payment.
// They err towards "no", which costs a hint and never a finding.

// wrapped reports whether an action is in f's own function, or behind helpers that exist
// for its sake: they use no other store, or they hand its answer up as a flag.
func (s *Simulator) wrapped(f *value.Frame, seen Reached) bool {
	return seen.Below == nil || s.isAlone(f, seen) || seen.Effect == Acquire && answersUp(seen.Location)
}

// picksWork reports whether a lock is taken in a helper that hands back what a call is made for.
func (s *Simulator) picksWork(f *value.Frame, seen Reached, call ir.Instr) bool {
	results := seen.Anchor().Results()
	if seen.Kind&payment.Lock == 0 || len(results) == 0 || !call.Uses(seen.Anchor()) {
		return false
	}
	addsRows := slices.ContainsFunc(s.Actions(f, seen.Anchor()), func(other Reached) bool { return other.inserts() })
	return results[0].Class == digest.Slice || seen.readsTable() && s.values.IsRecord(results[0]) && !addsRows
}

// isAlone reports whether the call that leads to an action does no other work on storage.
// A lock that covers some work within its helper is that work's lock.
func (s *Simulator) isAlone(f *value.Frame, seen Reached) bool {
	return !slices.ContainsFunc(s.Actions(f, seen.Anchor()), func(other Reached) bool {
		if !other.writes() && other.Effect != Read && other.Effect != Acquire || other.Store == "" {
			return false
		}
		return other.Store != seen.Store || seen.Kind == payment.Lock && other.writes()
	})
}

// callsTo returns the instruction at l and the calls that lead to it, innermost first.
func callsTo(l value.Location) []ir.Instr {
	var calls []ir.Instr
	for d := l.Below; d != nil; d = d.Next {
		calls = append(calls, d.Edge.Site)
	}
	calls = append(calls, l.Instr)
	slices.Reverse(calls)
	return calls
}

// answersUp reports whether each helper on the way to l says, with a flag or an error,
// how the call within it turned out. The outermost must say it with a flag.
func answersUp(l value.Location) bool {
	calls := callsTo(l)
	for _, call := range calls[:len(calls)-1] {
		if !decidesResult(call) {
			return false
		}
	}
	return flagResult(l.Anchor()).Valid()
}

// flagResult returns the result of a call that is a bool, or none.
func flagResult(call ir.Instr) ir.Instr {
	for _, result := range call.Results() {
		if result.Class == digest.Bool {
			return result
		}
	}
	return ir.Instr{}
}

// decidesResult reports whether what a call yields is returned, or chooses between
// returns. If it yields a flag, only that counts: a cache returns what it holds either way.
func decidesResult(call ir.Instr) bool {
	answer := call
	if call.Op.IsCall() {
		answer = cmp.Or(flagResult(call), call)
	}
	for ret := range call.Func.Each(digest.Return) {
		for _, v := range ret.Operands() {
			if (v.Class == digest.Bool || v.Class == digest.Error) && restsOn(v, answer) {
				return true
			}
		}
		if decidesOn(ret, answer) {
			return true
		}
	}
	return false
}

// isHeeded reports whether the code looks at more of a guard's outcome than its error,
// past the helpers that only pass its results on.
func isHeeded(seen Reached) bool {
	role, _ := ir.Role[catalog.Acquire](seen.Call)
	counts := role.Plain || seen.Statement.Kind == sqltext.UpdateOnce || seen.Statement.Kind == sqltext.InsertOnce
	for _, call := range callsTo(seen.Location) {
		results := call.Results()
		if len(results) == 0 {
			return false
		}
		if len(results) == 1 && results[0].Class == digest.Error {
			return true
		}
		users := slices.DeleteFunc(slices.Clone(results[0].Users()), func(user ir.Instr) bool {
			return counts && len(seen.into) == 0 && readsOnlyError(user)
		})
		if len(users) == 0 {
			return false
		}
		if slices.ContainsFunc(users, func(user ir.Instr) bool { return user.Op != digest.Return }) {
			return true
		}
	}
	return true
}

// readsOnlyError reports whether a use of a result is one such as result.Error or result.Err().
func readsOnlyError(use ir.Instr) bool {
	if use.Class == digest.Error {
		return use.Op == digest.Field || use.Op.IsCall() && len(use.Arguments()) == 0
	}
	isOther := func(user ir.Instr) bool { return !readsOnlyError(user) }
	return use.Op == digest.Field && !slices.ContainsFunc(use.Users(), isOther) // an embedded struct
}

// ensuresRow reports whether an insert only sees to it that a row is there, which the
// code then works with:
//
//	db.Exec("INSERT INTO wallets (owner) VALUES ($1) ON CONFLICT DO NOTHING", owner)
//	db.QueryRow("SELECT balance FROM wallets WHERE owner = $1", owner).Scan(&balance)
func (s *Simulator) ensuresRow(f *value.Frame, insert Reached, call ir.Instr) bool {
	if !insert.inserts() {
		return false
	}
	at := insert.Anchor()
	if results := at.Results(); len(results) > 0 && s.values.IsRecord(results[0]) && call.Uses(at) {
		return true
	}
	if slices.ContainsFunc(insert.into, func(dest ir.Instr) bool { return s.values.IsRecord(dest) }) &&
		insert.Below == nil {
		return call.Uses(at)
	}
	return f.Func.Any(func(in ir.Instr) bool {
		between := in == at || at.Dominates(in) && in.Dominates(call)
		forWant := in.Dominates(at) && !at.Dominates(call) && gatedBy(at, in) // it is inserted if the read finds none
		return in.Op.IsCall() && (between || forWant) && slices.ContainsFunc(s.Actions(f, in), func(seen Reached) bool {
			return seen.readsTable() && seen.Store == insert.Store
		})
	})
}

// isUpkeep reports whether an update only clears flags of whatever rows have them:
//
//	UPDATE cards SET is_default = false WHERE customer = $1 AND is_default
func isUpkeep(update Reached) bool {
	picksOne := func(test sqltext.Test) bool {
		return test.Operator == "=" && (test.Column == "id" || update.Table.IsKey(test.Column))
	}
	isOther := func(w sqltext.Write) bool { return w.Value.Kind != sqltext.Clock && w.Value.Text != "false" }
	return update.updates() && !slices.ContainsFunc(update.Statement.Tests, picksOne) &&
		!slices.ContainsFunc(update.Statement.Writes, isOther)
}

// addsBatch reports whether a mapper's insert is given a list of records, of which no one count would tell.
func addsBatch(insert Reached) bool {
	role, _ := ir.Role[catalog.Statement](insert.Call)
	given := insert.Call.Arguments()
	return insert.inserts() && role.Text == 0 && len(given) > 0 && given[0].Unboxed().Class == digest.Slice
}

// keepsCondition reports whether an update asks for some states of a column, and sets one of them:
//
//	UPDATE orders SET state = 'charging' WHERE id = $1 AND state IN ('due', 'charging')
func keepsCondition(update Reached) bool {
	row := sqltext.RowOf(update.Statement.Writes)
	return update.updates() && slices.ContainsFunc(update.Statement.Tests, func(test sqltext.Test) bool {
		return test.Accepts(row[test.Column])
	})
}

// guardsOtherWork reports whether the winner of a guard has work of its own, after which
// it goes on as the loser does:
//
//	if first {
//		sendWelcome(user)
//	}
func guardsOtherWork(guard, call ir.Instr) bool {
	fn := guard.Func
	for from, block := range fn.Blocks {
		if len(block.Succs) != 2 {
			continue
		}
		b, _ := fn.Branch(ir.Block(from), block.Succs[0])
		if !b.Holds {
			b, _ = fn.Branch(ir.Block(from), block.Succs[1])
		}
		isFlag := b.Test.Op != digest.Compute && restsOn(b.Test, guard)
		hasOwnWork := len(fn.Blocks[b.To].Preds) == 1 && slices.Contains(fn.Blocks[b.To].Succs, b.Other)
		if isFlag && hasOwnWork && !fn.Dominates(b.To, call.Block()) {
			return true
		}
	}
	return false
}

// skipsKnown reports whether a call is skipped for the entries that a map has, and its
// function or a helper of it adds to that map. A table of sessions or prices lets through
// what it has, and a list of the banned is written elsewhere.
func (s *Simulator) skipsKnown(entry, call ir.Instr) bool {
	for gate := range call.Gates() {
		_, empty, compares := gate.Emptiness()
		isAbsence := compares && empty || gate.Test.Op != digest.Compute && !gate.Holds
		if !isAbsence || !restsOn(gate.Test, entry) {
			continue
		}
		return slices.ContainsFunc(s.program.Stores(entry.Holder().Symbol()), func(store ir.Instr) bool {
			isOwn := store.Func == call.Func || call.Func.Encloses(store.Func) ||
				slices.ContainsFunc(store.Func.Callers, func(e *ir.Edge) bool { return e.Site.Func == call.Func })
			return isOwn && store.Arg(0).Op == digest.Element
		})
	}
	return false
}

// excludesInProcess reports whether an in-process device answers whether a call may run.
func (s *Simulator) excludesInProcess(seen Reached, call ir.Instr) bool {
	if seen.Below == nil {
		flag := flagResult(seen.Instr)
		return decidesOn(call, cmp.Or(flag, seen.Instr))
	}
	const mostHelpers = 2
	flag := flagResult(seen.Anchor())
	if len(callsTo(seen.Location)) > 1+mostHelpers || !flag.Valid() || !decidesOn(call, flag) {
		return false
	}
	return answersUp(seen.Location) || seen.Instr.Class == digest.Void && s.answersFromMap(seen.Instr.Func)
}

// answersFromMap reports whether a function says if a lasting map has an entry. One that
// compares amounts, or asks another function, is taken for a rate limiter.
func (s *Simulator) answersFromMap(fn *ir.Func) bool {
	weighs := func(in ir.Instr) bool {
		return in.Is("<", "<=", ">", ">=") || in.Op.IsCall() && in.Class == digest.Bool
	}
	return fn.Any(s.isDecidingEntry) && !fn.Any(weighs)
}

// isDecidingEntry reports whether in is an entry of a lasting map that decides what its function returns.
func (s *Simulator) isDecidingEntry(in ir.Instr) bool {
	return in.Op == digest.Element && in.Arg(0).Class == digest.Map && s.remembers(in.Holder()) && decidesResult(in)
}

// writtenAfter reports whether the function goes on from a call to a write that would
// have stopped a second run at an earlier read, had it come first.
func (s *Simulator) writtenAfter(f *value.Frame, read Reached, call ir.Instr) bool {
	read.Frame = f
	return f.Func.Any(func(later ir.Instr) bool {
		if !later.Op.IsCall() || !call.Precedes(later) || followsFailure(later, call) {
			return false
		}
		return slices.ContainsFunc(s.Actions(f, later), func(write Reached) bool {
			if write.Frame = f; !write.writes() || write.Store != read.Store {
				return false
			}
			if !read.readsTable() {
				return s.wrapped(f, read) && s.samePlace(read, write)
			}
			query := s.values.Bind(s.Query(read.Location, read.Action))
			return s.stops(Check{Reached: read}, query, write, s.rowAfter(write), []Step{{f, call}})
		})
	})
}

// followsFailure reports whether later runs only if a call has failed.
func followsFailure(later, call ir.Instr) bool {
	for gate := range later.Gates() {
		if err, failed := gate.Failure(); failed && err == call.Err() {
			return true
		}
	}
	return false
}

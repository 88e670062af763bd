package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An elector often campaigns in one goroutine and keeps the outcome in a flag,
// which the billing loop reads in another. Reading such a flag counts as trying
// the lock, if some code lowers the flag again or ends the process.

// leaderFlag returns the field or variable that in reads, if it is such a flag.
func (s *Simulator) leaderFlag(in ir.Instr) (digest.Symbol, bool) {
	var holder ir.Instr
	switch {
	case in.Op == digest.Load && in.Class == digest.Bool:
		holder = in.Holder()
	case in.Op == digest.Call && len(in.Args) == 1 && ir.Is[catalog.Flag](in.Library()):
		holder = in.Arg(0).Holder()
	}
	if !holder.Valid() {
		return "", false
	}
	flag := holder.Symbol()
	leads, ok := s.leaderFlags[flag]
	if !ok {
		s.leaderFlags[flag] = false // a lock's own wrapper may read it
		writes := slices.Concat(s.program.Stores(flag), s.raises[flag])
		leads = slices.ContainsFunc(writes, mayLower) && slices.ContainsFunc(writes, s.raisedByLock)
		s.leaderFlags[flag] = leads
	}
	return flag, leads
}

// atomicWrites returns the calls that set each atomic field or variable.
func atomicWrites(p *ir.Program) map[digest.Symbol][]ir.Instr {
	writes := map[digest.Symbol][]ir.Instr{}
	for _, e := range p.External(ir.Is[catalog.Raise]) {
		if holder := e.Site.Arg(0).Holder(); holder.Valid() {
			writes[holder.Symbol()] = append(writes[holder.Symbol()], e.Site)
		}
	}
	return writes
}

// mayLower reports whether a write can clear a flag that was set, or is made by
// code that ends the process when it loses its lock.
func mayLower(write ir.Instr) bool {
	root, _ := write.Arg(0).Place()
	written := write.Arg(len(write.Args) - 1)
	exits := write.Func.Any(func(in ir.Instr) bool { return write.Reaches(in) && ir.Is[catalog.Exit](in.Library()) })
	return root.Op != digest.Alloc && (written.Op != digest.Const || written.IsZero()) || exits
}

// raisedByLock reports whether a lock's outcome decides what a write stores, or
// whether it runs.
func (s *Simulator) raisedByLock(write ir.Instr) bool {
	fn, written := write.Func, write.Arg(len(write.Args)-1)
	if root, _ := write.Arg(0).Place(); written.IsZero() || root.Op == digest.Alloc {
		return false
	}
	for _, e := range fn.Callers {
		if role, _ := ir.Role[catalog.Callback](e.Runner); role.Locked {
			return true
		}
	}
	if !s.acting.Ever(fn) {
		return false
	}
	for branch := range fn.Controls(write.Block()) {
		if s.showsWinner(branch.Test) {
			return true
		}
	}
	return s.showsWinner(written)
}

// showsWinner reports whether v may depend on who won a lock. A test of the error
// does not, if the library tells the loser in another way.
func (s *Simulator) showsWinner(v ir.Instr) bool {
	testsError := v.Op == digest.Compute && v.Arg(0).Class == digest.Error
	return v.DependsOn(func(call ir.Instr) bool {
		role, direct := ir.Role[catalog.Acquire](call.Library())
		mute := testsError && direct && role.Answer == catalog.Later
		return !mute && s.locks(call)
	})
}

// locks reports whether a call may try a cluster-wide lock.
func (s *Simulator) locks(call ir.Instr) bool {
	return slices.ContainsFunc(call.Edges(), s.leadsToAction) &&
		slices.ContainsFunc(s.Actions(s.values.AnyCall(call.Func), call), func(seen Reached) bool {
			return seen.Effect == Acquire && seen.Kind&payment.Lock != 0 && !seen.NeedsTx()
		})
}

// MayLock reports whether fn, or a closure that it makes, may try a cluster-wide lock.
func (s *Simulator) MayLock(fn *ir.Func) bool {
	return fn != nil && slices.ContainsFunc(slices.Collect(fn.All()), func(in ir.Instr) bool {
		made := s.program.Func(in.Symbol())
		return s.locks(in) || in.Op == digest.Closure && made != nil && made.Closure && s.MayLock(made)
	})
}

func (s *Simulator) readsLeaderFlag(fn *ir.Func) bool {
	for in := range fn.All() {
		if _, ok := s.leaderFlag(in); ok {
			return true
		}
	}
	return false
}

// elect forks each state at a read of a leader's flag.
func (r *runner) elect(read ir.Instr, flag digest.Symbol, states []state) []state {
	lock := &Action{Effect: Acquire, Call: &ir.Edge{Site: read, Symbol: flag}, Kind: payment.Lock, family: string(flag)}
	var next []state
	for _, st := range states {
		leader, follower := r.record(st, Event{Location: value.Location{Instr: read}, Action: lock}), st
		leader.facts, follower.facts = st.facts.set(read, boolean(true)), st.facts.set(read, boolean(false))
		r.merge(&next, leader)
		r.merge(&next, follower)
	}
	return next
}

package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An elector often campaigns in one goroutine and keeps the outcome in a flag,
// which the billing loop reads in another. Reading such a flag counts as trying
// the lock. Whether the flag is ever lowered is not checked.

// leaderFlag returns the field or variable that in reads, if it is such a flag.
func (s *Simulator) leaderFlag(in program.Instr) (digest.Symbol, bool) {
	var holder program.Instr
	switch {
	case in.Op == digest.Load && in.Class == digest.Bool:
		holder = in.Holder()
	case in.Op == digest.Call && len(in.Args) == 1 && program.Is[catalog.Flag](in.Library()):
		holder = in.Arg(0).Holder()
	}
	if !holder.Valid() {
		return "", false
	}
	flag := holder.Symbol()
	leads, ok := s.leaderFlags[flag]
	if !ok {
		leads = slices.ContainsFunc(s.Program.Stores(flag), s.raisedByLock) || slices.ContainsFunc(s.raises[flag], s.raisedByLock)
		s.leaderFlags[flag] = leads
	}
	return flag, leads
}

// atomicWrites returns the calls that set each atomic field or variable.
func atomicWrites(p *program.Program) map[digest.Symbol][]program.Instr {
	writes := map[digest.Symbol][]program.Instr{}
	for _, e := range p.External(program.Is[catalog.Raise]) {
		if holder := e.Site.Arg(0).Holder(); holder.Valid() {
			writes[holder.Symbol()] = append(writes[holder.Symbol()], e.Site)
		}
	}
	return writes
}

// raisedByLock reports whether a lock's outcome decides what a write stores, or
// whether it runs.
func (s *Simulator) raisedByLock(write program.Instr) bool {
	fn, value := write.Func, write.Arg(len(write.Args)-1)
	if root, _ := write.Arg(0).Place(); value.IsZero() || root.Op == digest.Alloc {
		return false
	}
	for _, e := range fn.Callers {
		if role, _ := program.Role[catalog.Callback](e.Runner); role.Locked {
			return true
		}
	}
	if !s.acting[fn] {
		return false
	}
	for branch := range fn.Controls(write.Block()) {
		if s.showsWinner(branch.Test) {
			return true
		}
	}
	return s.showsWinner(value)
}

// showsWinner reports whether v may depend on who won a lock. A test of the error
// does not, if the library tells the loser in another way.
func (s *Simulator) showsWinner(v program.Instr) bool {
	testsError := v.Op == digest.Compute && v.Arg(0).Class == digest.Error
	return v.DependsOn(func(call program.Instr) bool {
		role, direct := program.Role[catalog.Acquire](call.Library())
		mute := testsError && direct && role.Answer == catalog.Later
		return !mute && s.locks(call)
	})
}

// locks reports whether a call may try a cluster-wide lock.
func (s *Simulator) locks(call program.Instr) bool {
	return slices.ContainsFunc(call.Edges(), func(e *program.Edge) bool { return s.acting[e.Func] || acts(e) }) &&
		slices.ContainsFunc(s.Sightings(s.AnyCall(call.Func), call), func(seen Sighting) bool {
			return seen.Effect == Acquire && seen.Kind&payment.Lock != 0 && !seen.NeedsTx()
		})
}

// MayLock reports whether fn, or a closure that it makes, may try a cluster-wide lock.
func (s *Simulator) MayLock(fn *program.Func) bool {
	return fn != nil && slices.ContainsFunc(slices.Collect(fn.All()), func(in program.Instr) bool {
		made := s.Program.Func(in.Symbol())
		return s.locks(in) || in.Op == digest.Closure && made != nil && made.Closure && s.MayLock(made)
	})
}

func (s *Simulator) readsLeaderFlag(fn *program.Func) bool {
	for in := range fn.All() {
		if _, ok := s.leaderFlag(in); ok {
			return true
		}
	}
	return false
}

// elect forks each state at a read of a leader's flag.
func (r *runner) elect(read program.Instr, flag digest.Symbol, states []state) []state {
	lock := &Action{Effect: Acquire, Call: &program.Edge{Site: read, Symbol: flag}, Kind: payment.Lock, family: string(flag)}
	var next []state
	for _, st := range states {
		leader, follower := r.record(st, Event{Location: flow.Location{Instr: read}, Action: lock}), st
		leader.facts, follower.facts = st.facts.set(read, boolean(true)), st.facts.set(read, boolean(false))
		r.merge(&next, leader)
		r.merge(&next, follower)
	}
	return next
}

package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A liveness says where a value may still be used. Dropping the facts of the
// others is what lets ways through a function merge again.
type liveness struct {
	always bool
	last   map[program.Block]digest.Ref // the last use in each block
	out    program.BlockSet             // it is used after these blocks
}

func (s *Simulator) liveness(v program.Instr) *liveness {
	if l := s.live[v]; l != nil {
		return l
	}
	fn := v.Func
	l := &liveness{always: v.Op == digest.Param && v.Class >= digest.Scalar, last: map[program.Block]digest.Ref{}, out: fn.NewBlockSet()}
	s.live[v] = l

	home := v.Block()
	var todo []program.Block
	use := func(block program.Block, at digest.Ref) {
		l.last[block] = max(l.last[block], at)
		if block != home {
			todo = append(todo, fn.Blocks[block].Preds...)
		}
	}
	var visit func(program.Instr)
	visit = func(alias program.Instr) {
		for _, user := range alias.Users() {
			l.always = l.always || user.Has(digest.Deferred)
			if user.Op == digest.Phi {
				for i, pred := range fn.Blocks[user.Block()].Preds {
					if user.Args[i] == alias.Ref {
						use(pred, fn.Blocks[pred].End)
					}
				}
				continue
			}
			use(user.Block(), user.Ref)
			if outer, _, ok := user.Within(nil); ok && outer == alias || user.Op == digest.List {
				visit(user)
			}
		}
	}
	visit(v)
	for len(todo) > 0 {
		block := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if l.out.Add(block) && block != home {
			todo = append(todo, fn.Blocks[block].Preds...)
		}
	}
	return l
}

// prune drops the facts that nothing from an instruction of a block on can use.
func (s *Simulator) prune(fs facts, fn *program.Func, block program.Block, from digest.Ref) facts {
	return fs.without(func(b binding) bool {
		if b.root < 0 {
			return false
		}
		l := s.liveness(fn.Instr(b.root))
		last, used := l.last[block]
		return !l.always && !l.out.Has(block) && (!used || last < from)
	})
}

// maxVariants is how many ways with the same history are kept apart by their
// facts. Further ones are merged, which loses facts and errs towards reporting.
const maxVariants = 12

// MaxHistories is how many different histories may meet at one point.
const MaxHistories = 256

// merge adds st to the states at one point. It returns the state to go on with,
// which may know less than st, or false if those already there cover it.
func (r *runner) merge(states *[]state, st state) (state, bool) {
	covers := func(a, b state) bool {
		return a.outcome == b.outcome && a.lapped == b.lapped && (!a.excused || b.excused) &&
			a.history.covers(b.history, r.mode.payments) && a.facts.implied(b.facts)
	}
	alike := func(old state) bool {
		return old.outcome == st.outcome && old.lapped == st.lapped && old.excused == st.excused &&
			old.history.covers(st.history, true) && st.history.covers(old.history, true)
	}
	variants := 0
	for _, old := range *states {
		if covers(old, st) {
			return st, false
		}
		if alike(old) {
			variants++
		}
	}
	if variants >= maxVariants {
		for _, old := range *states {
			if alike(old) {
				st.facts = st.facts.common(old.facts)
			}
		}
	}
	*states = slices.DeleteFunc(*states, func(old state) bool { return covers(st, old) })
	if len(*states) == MaxHistories {
		r.Crowded[r.frame.Func] = true
		return st, false
	}
	*states = append(*states, st)
	return st, true
}

package guard

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A runner runs one function to a fixed point.
type runner struct {
	*Simulator
	frame *flow.Frame
	mode  mode
	out   *run

	seen    map[program.Block]*[]state
	waiting map[program.Block][]state
	queue   []program.Block // of waiting, the earliest last
	actions map[*program.Edge]*Action
	defers  []program.Instr
	goals   []program.Instr // if set, calls that come before none of these are not entered
	ends    bool            // it commits or rolls back somewhere

	horizon *Horizon
	sequels []Sequel
}

func (s *Simulator) newRunner(f *flow.Frame, m mode) *runner {
	r := &runner{
		Simulator: s,
		frame:     f,
		mode:      m,
		out:       &run{before: map[digest.Ref][]state{}},
		seen:      map[program.Block]*[]state{},
		waiting:   map[program.Block][]state{},
		actions:   map[*program.Edge]*Action{},
	}
	for in := range f.Func.All() {
		if in.Has(digest.Deferred) {
			r.defers = append(r.defers, in)
		}
	}
	return r
}

func (r *runner) arrive(block program.Block, st state) {
	fn := r.frame.Func
	if r.seen[block] == nil {
		r.seen[block] = new([]state)
	}
	st.facts = r.prune(st.facts, fn, block, fn.Start(block))
	st, fresh := r.merge(r.seen[block], st)
	if !fresh {
		return
	}
	if len(r.waiting[block]) == 0 {
		i, _ := slices.BinarySearchFunc(r.queue, block, func(a, b program.Block) int { return cmp.Compare(fn.Rank(b), fn.Rank(a)) })
		r.queue = slices.Insert(r.queue, i, block)
	}
	waiting := r.waiting[block]
	r.merge(&waiting, st)
	r.waiting[block] = waiting
}

func (r *runner) drain() {
	for len(r.queue) > 0 && r.Spend(r.frame.Func) {
		block := r.queue[len(r.queue)-1]
		r.queue = r.queue[:len(r.queue)-1]
		states := r.waiting[block]
		delete(r.waiting, block)
		r.execute(block, r.frame.Func.Start(block), states...)
	}
}

// execute runs a block from one of its instructions on.
func (r *runner) execute(block program.Block, from digest.Ref, states ...state) {
	fn := r.frame.Func
	for ref := from; ref < fn.Blocks[block].End; ref++ {
		in := fn.Instr(ref)
		if r.horizon != nil && slices.Contains(r.horizon.Stop, in) {
			// What an inner loop repeats is that loop's doing.
			r.conclude(Sequel{Stop: in}, slices.DeleteFunc(states, func(st state) bool { return r.horizon.Loop != nil && !st.lapped })...)
			return
		}
		if r.goals != nil && slices.ContainsFunc(in.Edges(), r.Pays) {
			before := r.out.before[ref]
			for _, st := range states {
				r.merge(&before, st)
			}
			r.out.before[ref] = before
		}
		flag, elects := r.leaderFlag(in)
		switch {
		case elects && !r.mode.payments:
			states = r.elect(in, flag, states)
		case r.goals != nil && (in.Op == digest.Return || in.Op == digest.Unwind):
		case in.Op == digest.Return:
			r.leave(in, states)
		case in.Op == digest.Unwind:
			for _, deferred := range slices.Backward(r.defers) {
				if deferred.Dominates(in) {
					states = r.fork(deferred, in, states)
				}
			}
		case in.Op.IsCall() && !in.Has(digest.Deferred):
			states = r.fork(in, in, states)
		default:
			for i := range states {
				if states[i].facts = states[i].facts.evaluate(in); states[i].outcome == Succeeded {
					states[i].facts = states[i].facts.awaited(in)
				}
			}
		}
	}
	for _, succ := range fn.Blocks[block].Succs {
		for _, st := range states {
			r.cross(block, succ, st)
		}
	}
}

// fork runs a call, at the instruction at, in each state.
func (r *runner) fork(call, at program.Instr, states []state) []state {
	var next []state
	for _, st := range states {
		for _, after := range r.call(call, st) {
			after.facts = r.prune(after.facts, at.Func, at.Block(), at.Ref+1)
			r.merge(&next, after)
		}
	}
	return next
}

func (r *runner) cross(from, to program.Block, st state) {
	fn := r.frame.Func
	if branch, ok := fn.Branch(from, to); ok {
		if st.facts, ok = st.facts.assume(branch); !ok {
			return
		}
		if st, ok = r.optional(branch, st); !ok {
			return
		}
		if r.horizon != nil && r.horizon.Loop != nil && !r.horizon.Loop.Has(to) {
			r.conclude(Sequel{Exit: branch}, st)
			return
		}
		st = r.leaseEach(from, to, st)
	}
	st.lapped = st.lapped || r.horizon != nil && r.horizon.Loop != nil && r.horizon.Loop.Head == to
	st.facts = st.facts.enter(fn, from, to)
	r.arrive(to, st)
}

// optional deals with a test of whether a guard's receiver is nil. The guard
// counts all the same, unless visible wiring leaves the receiver nil.
func (r *runner) optional(branch program.Branch, st state) (state, bool) {
	tested, isNil, ok := branch.Emptiness()
	if !ok || r.mode.payments || tested.Class < digest.Pointer || tested.Class == digest.Slice || !r.guardsThrough(tested) {
		return st, true
	}
	origins := r.Trace(r.frame, tested, nil, branch.Test, 0)
	unset := func(o flow.Origin) bool { return o.Kind == flow.Empty }
	if isNil {
		st.excused = st.excused || !slices.ContainsFunc(origins, unset)
		return st, true
	}
	return st, len(origins) == 0 || slices.ContainsFunc(origins, func(o flow.Origin) bool { return !unset(o) })
}

// guardsThrough reports whether v, or a part of it, is the receiver of a call
// that may take a guard.
func (r *runner) guardsThrough(v program.Instr) bool {
	root, path := v.Source()
	for in := range v.Func.All() {
		if !in.Op.IsCall() || len(in.Args) == 0 || in.Op == digest.Call && !in.Has(digest.OnReceiver) {
			continue
		}
		if receiver, receiverPath := in.Arg(0).Source(); receiver == root {
			overlap, ok := program.Overlaps(path, receiverPath)
			if ok && overlap.Covers && slices.ContainsFunc(in.Edges(), func(e *program.Edge) bool { return r.acting[e.Func] || acts(e) }) {
				return true
			}
		}
	}
	return false
}

func (r *runner) conclude(how Sequel, states ...state) {
	for _, st := range states {
		how.Outcome = st.outcome
		how.Released = r.horizon.Held != nil && slices.ContainsFunc(st.history, func(e Event) bool { return e.Action.releases(r.horizon.Held) })
		if !slices.Contains(r.sequels, how) {
			r.sequels = append(r.sequels, how)
		}
	}
}

// leave records the states at a return, with their facts renamed for a caller.
func (r *runner) leave(ret program.Instr, states []state) {
	if r.horizon != nil {
		r.conclude(Sequel{}, states...)
		return
	}
	fn := ret.Func
	for _, st := range states {
		exit := st.facts.without(func(b binding) bool {
			if b.root == captured {
				return fn.Declares(digest.Symbol(b.path.Name))
			}
			return int(b.root) >= fn.Params() || !writesThrough(fn.Instr(b.root))
		})
		failing := false
		for i, result := range ret.Operands() {
			exit = exit.put(r.Program, slot{root: firstResult - digest.Ref(i)}, st.facts.parts(result)...)
			failing = result.Class == digest.Error && st.facts.of(result).truth == nonzero
		}
		if failing = failing || reportsFailure(ret, st.facts); failing {
			err := slot{root: firstResult - digest.Ref(len(ret.Args)-1)}
			exit = exit.put(r.Program, err, binding{fact: fact{truth: nonzero, text: exit.at(err).text}})
		}
		st.facts = exit
		// A transaction that is still open was leaked, and is no caller's concern,
		// unless this is a function that begins one for its caller.
		for _, e := range st.history {
			if e.Open() && (failing || r.ends) {
				st.history = st.history.Then(Event{Kind: RolledBack, Action: &Action{handle: handle{sources: []program.Instr{e.Instr}}}})
			}
		}
		st.history = st.history.summary()
		r.merge(&r.out.exits, st)
	}
}

// reportsFailure takes "return nil, f()" for a failure when nothing else is known
// of the error, as Go's convention has it.
func reportsFailure(ret program.Instr, fs facts) bool {
	if len(ret.Args) < 2 {
		return false
	}
	value, err := ret.Arg(0), ret.Arg(len(ret.Args)-1)
	return value.IsZero() && value.Class.Shared() && err.Class == digest.Error && err.Op.IsCall() && fs.of(err).truth == unknown
}

// writesThrough reports whether facts of a parameter are of what it points to.
func writesThrough(param program.Instr) bool {
	return param.Class == digest.Scalar || param.Class == digest.Dynamic && param.Type() == ""
}

package guard

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A runner runs one function to a fixed point.
type runner struct {
	*Simulator
	frame *value.Frame
	mode  mode
	out   *run

	seen    map[ir.Block]*[]state
	waiting map[ir.Block][]state
	queue   []ir.Block // of waiting, the earliest last
	defers  []ir.Instr
	goals   []ir.Instr // if set, calls that come before none of these are not entered
	taken   []string   // the families of the guards that it takes somewhere; a transaction's is ""
	commits bool       // it ends a transaction somewhere, and so hands none to its caller

	extent        *Extent
	continuations []Continuation
}

func (s *Simulator) newRunner(f *value.Frame, m mode) *runner {
	r := &runner{
		Simulator: s,
		frame:     f,
		mode:      m,
		out:       &run{fn: f.Func, before: map[digest.Ref][]state{}},
		seen:      map[ir.Block]*[]state{},
		waiting:   map[ir.Block][]state{},
	}
	for in := range f.Func.All() {
		if in.Has(digest.Deferred) {
			r.defers = append(r.defers, in)
		}
	}
	return r
}

func (r *runner) arrive(block ir.Block, st state) {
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
		i, _ := slices.BinarySearchFunc(r.queue, block, func(a, b ir.Block) int {
			return cmp.Compare(fn.Rank(b), fn.Rank(a))
		})
		r.queue = slices.Insert(r.queue, i, block)
	}
	waiting := r.waiting[block]
	r.merge(&waiting, st)
	r.waiting[block] = waiting
}

func (r *runner) drain() {
	for len(r.queue) > 0 {
		block := r.queue[len(r.queue)-1]
		r.queue = r.queue[:len(r.queue)-1]
		states := r.waiting[block]
		delete(r.waiting, block)
		r.execute(block, r.frame.Func.Start(block), states...)
	}
}

// execute runs a block from one of its instructions on.
func (r *runner) execute(block ir.Block, from digest.Ref, states ...state) {
	fn := r.frame.Func
	for ref := from; ref < fn.Blocks[block].End; ref++ {
		in := fn.Instr(ref)
		if r.extent != nil && slices.Contains(r.extent.Stop, in) {
			// What an inner loop repeats is that loop's doing.
			r.conclude(Continuation{Stop: in}, slices.DeleteFunc(states, func(st state) bool {
				return r.extent.Loop != nil && !st.cameRound
			})...)
			return
		}
		if r.goals != nil && r.paying.Site(in) && runsAt(in) == nil {
			r.reach(in, states)
		}
		r.suppose(in, states)
		flag, elects := r.leaderFlag(in)
		switch {
		case elects && !r.mode.payments:
			states = r.elect(in, flag, states)
		case r.goals != nil && (in.Op == digest.Return || in.Op == digest.Unwind && !slices.Contains(r.goals, in)):
		case in.Op == digest.Return:
			r.leave(in, states)
		case in.Op == digest.Unwind:
			states = r.runDeferred(in, states)
		case in.Op.IsCall() && !in.Has(digest.Deferred):
			states = r.fork(in, in, states)
		default:
			for i := range states {
				states[i].facts = r.steered(in, states[i].facts, states[i].evaluate(in))
			}
		}
	}
	if last := fn.Blocks[block].End - 1; len(fn.Blocks[block].Succs) == 0 &&
		(last < fn.Start(block) || fn.Instr(last).Op != digest.Return) {
		for _, st := range states {
			r.unwind(fn.Instr(max(last, 0)), st)
		}
	}
	for _, succ := range fn.Blocks[block].Succs {
		for _, st := range states {
			r.cross(block, succ, st)
		}
	}
}

// reach records the states in which a call that leads to Stripe is made.
func (r *runner) reach(call ir.Instr, states []state) {
	before := r.out.before[call.Ref]
	for _, st := range states {
		r.merge(&before, st)
	}
	r.out.before[call.Ref] = before
}

// evaluate returns the facts after an instruction that is not a call.
func (st state) evaluate(in ir.Instr) facts {
	if equal, ok := testsRefusal(in); ok && st.outcome != Succeeded && st.afterFailure() {
		return st.facts.set(in, boolean(equal == in.Is("==")))
	}
	fs := st.facts.evaluate(in)
	if st.outcome == Succeeded {
		return fs.awaited(in)
	}
	return fs
}

// afterFailure reports whether a Stripe write has Failed, in this function or in a caller.
func (st state) afterFailure() bool { return st.outcome == Failed || st.handedFailure }

// unwind takes a panic at an instruction through the deferred calls, to the
// function's caller or to where it recovers. Only a failed payment's is followed.
func (r *runner) unwind(at ir.Instr, st state) {
	if st.outcome != Failed {
		return
	}
	st.panicking = true
	states := []state{st}
	for _, deferred := range slices.Backward(r.defers) {
		if deferred.Dominates(at) {
			states = r.fork(deferred, at, states)
		}
	}
	block, recovers := r.frame.Func.Recovery()
	for _, st := range states {
		switch {
		case recovers:
			st.panicking, st.facts = false, st.facts.recovered(r.frame.Func, block)
			r.execute(block, r.frame.Func.Start(block), st)
		case r.extent != nil:
			r.conclude(Continuation{}, st)
		default:
			st.facts = nil
			r.merge(&r.out.exits, st)
		}
	}
}

// recovered takes the results that a function returns from a panic to tell of failure.
func (fs facts) recovered(fn *ir.Func, block ir.Block) facts {
	for load := range fn.In(block) {
		if load.Op == digest.Load && (load.Class == digest.Bool || load.Class == digest.Error) {
			fs = fs.put(fn.Program, slotOf(load.Arg(0)), binding{fact: boolean(load.Class == digest.Error)})
		}
	}
	return fs
}

// fork runs a call, at the instruction at, in each state.
func (r *runner) fork(call, at ir.Instr, states []state) []state {
	var next []state
	for _, st := range states {
		for _, after := range r.call(call, st) {
			if after.panicking && !st.panicking {
				r.unwind(at, after)
				continue
			}
			after.facts = r.prune(after.facts, at.Func, at.Block(), at.Ref+1)
			r.merge(&next, after)
		}
	}
	return next
}

func (r *runner) cross(from, to ir.Block, st state) {
	fn := r.frame.Func
	if branch, ok := fn.Branch(from, to); ok {
		if st.afterFailure() && st.facts.of(branch.Test).truth == unknown && sortsErrors(branch) {
			st.guessed = true
		}
		if st.facts, ok = st.facts.assume(branch); !ok {
			return
		}
		if st, ok = r.optional(branch, st); !ok {
			return
		}
		if r.extent != nil && r.extent.Loop != nil && !r.extent.Loop.Has(to) {
			r.conclude(Continuation{Exit: branch}, st)
			return
		}
		st = r.leaseEach(from, to, st)
	}
	st.cameRound = st.cameRound || r.extent != nil && r.extent.Loop != nil && r.extent.Loop.Head == to
	st.facts = st.facts.enter(fn, from, to)
	r.arrive(to, st)
}

// optional deals with a test of whether a guard's receiver is nil. The guard
// counts all the same, unless visible wiring leaves the receiver nil.
func (r *runner) optional(branch ir.Branch, st state) (state, bool) {
	tested, isNil, ok := branch.Emptiness()
	if !ok || r.mode.payments || tested.Class < digest.Pointer || tested.Class == digest.Slice ||
		!r.guardsThrough(tested) {
		return st, true
	}
	origins := r.values.Trace(r.frame, tested, nil, branch.Test, value.Constant)
	unset := func(o value.Origin) bool { return o.Kind == value.Empty }
	if isNil {
		st.skipped = st.skipped || !slices.ContainsFunc(origins, unset)
		return st, true
	}
	return st, len(origins) == 0 || slices.ContainsFunc(origins, func(o value.Origin) bool { return !unset(o) })
}

// guardsThrough reports whether v, or a part of it, is the receiver of a call
// that may take a guard.
func (r *runner) guardsThrough(v ir.Instr) bool {
	root, path := v.Source()
	for in := range v.Func.All() {
		if !in.Op.IsCall() || len(in.Args) == 0 || in.Op == digest.Call && !in.Has(digest.OnReceiver) {
			continue
		}
		if receiver, receiverPath := in.Arg(0).Source(); receiver == root {
			overlap, ok := ir.Overlaps(path, receiverPath)
			if ok && overlap.Covers && slices.ContainsFunc(in.Edges(), r.leadsToAction) {
				return true
			}
		}
	}
	return false
}

func (r *runner) conclude(how Continuation, states ...state) {
	for _, st := range states {
		how.Outcome, how.Guessed = st.outcome, st.guessed
		how.Released = len(st.history) > 0
		if !slices.Contains(r.continuations, how) {
			r.continuations = append(r.continuations, how)
		}
	}
}

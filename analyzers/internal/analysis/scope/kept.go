package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A pass is one time through a loop, from its call that leads to Stripe.
type pass struct {
	*Finder
	frame *value.Frame
	call  ir.Instr
	loop  *ir.Loop
}

// keepsFailures reports whether an item whose call fails comes round again: it is
// put back in the list or channel that the loop works through, or is left in it.
func (p pass) keepsFailures(next []guard.Continuation) bool {
	if guard.Stops(next, guard.Failed) && p.leftInMap() {
		return true
	}
	kept, movesOn := false, false
	p.call.DependsOn(func(item ir.Instr) bool {
		if !p.loop.Contains(item) {
			return false
		}
		kept = kept || item.Op == digest.Receive && p.sentBack(item)
		for _, cursor := range p.cursors(item) {
			stays := p.held(cursor) || p.putBack(cursor)
			// A table of delays moves on with the attempts, but a second list makes another payment.
			kept, movesOn = kept || stays, movesOn || !stays && item.Class != digest.Number
		}
		return movesOn
	})
	return kept && !movesOn
}

// cursors returns the variables that give the loop its place in the list that item is
// from: an index, what is left of the list, or a node of a linked one.
func (p pass) cursors(item ir.Instr) (found []ir.Instr) {
	switch {
	case isLink(item, p.loop):
		return []ir.Instr{item}
	case item.Op == digest.Element:
		for _, operand := range item.Operands() {
			found = append(found, p.variables(operand)...)
		}
	}
	return found
}

// variables returns those that v is computed from and that the loop changes: its
// phis, and its reads of what it also writes.
func (p pass) variables(v ir.Instr) (found []ir.Instr) {
	v.DependsThrough(func(in ir.Instr) bool {
		if p.loop.Contains(in) && len(p.moves(in)) > 0 {
			found = append(found, in)
		}
		return false
	}, func(in ir.Instr) bool { return in.Op == digest.Compute })
	return found
}

// moves returns the instructions of the loop that give a variable another value.
func (p pass) moves(variable ir.Instr) (moves []ir.Instr) {
	if variable.Op == digest.Phi && variable.Block() == p.loop.Head {
		variable.DependsThrough(func(in ir.Instr) bool {
			if p.loop.Contains(in) && in.Op != digest.Phi && in.Op != digest.Const {
				moves = append(moves, in)
			}
			return false
		}, func(in ir.Instr) bool {
			joins := in.Op == digest.Phi && in.Block() != p.loop.Head
			steps := in.Is("+", "-") || in.Op == digest.Append || in.Has(digest.Partial)
			return in == variable || p.loop.Contains(in) && (joins || steps)
		})
		return slices.DeleteFunc(moves, func(in ir.Instr) bool {
			return in.Op != digest.Append && !p.stepsFrom(in, variable)
		})
	}
	isFlag := ir.Is[catalog.Flag](variable.Library()) && len(variable.Args) == 1
	if variable.Op != digest.Load && !isFlag {
		return nil
	}
	if root, _ := variable.Arg(0).Source(); p.loop.Contains(root) && root.Op != digest.Global {
		return nil // each pass has its own
	}
	for in := range p.loop.All() {
		writes := in.Op == digest.Store || isFlag && in.Op == digest.Call && len(in.Args) > 1
		if writes && in.Arg(0).SameSource(variable.Arg(0)) {
			moves = append(moves, in)
		}
	}
	return moves
}

// stepsFrom reports whether v is a step from a variable's last value.
func (p pass) stepsFrom(v, variable ir.Instr) bool {
	return v.DependsThrough(func(in ir.Instr) bool { return in == variable }, func(in ir.Instr) bool {
		return p.loop.Contains(in) && !in.Op.IsCall() && in.Op != digest.Element
	})
}

// held reports whether a success moves a variable on, and a failure does not:
//
//	if pay(due[0]) == nil { due = due[1:] }
func (p pass) held(variable ir.Instr) bool {
	moves := p.moves(variable)
	if slices.ContainsFunc(moves, func(move ir.Instr) bool { return move.Dominates(p.call) }) {
		return false
	}
	// A way that comes to a move before the loop has come round goes no further.
	head := p.loop.Func.Instr(p.loop.Func.Start(p.loop.Head))
	unmoved := p.guards.Continuations(p.frame, p.call, guard.Extent{Loop: p.loop, Stop: append(moves, head)})
	return repeatsFailure(unmoved) && !guard.Stops(unmoved, guard.Succeeded)
}

// putBack reports whether a failure undoes a cursor's move, or adds to its list:
//
//	if pay(due[i]) != nil { i-- }
func (p pass) putBack(cursor ir.Instr) bool {
	steps := p.moves(cursor)
	for i, move := range steps {
		if move.Op == digest.Store {
			steps[i] = move.Arg(1)
		}
	}
	return slices.ContainsFunc(steps, func(step ir.Instr) bool {
		opposes := func(other ir.Instr) bool { return other.Is("+", "-") && other.Text() != step.Text() }
		back := step.Op == digest.Append || step.Is("+", "-") && slices.ContainsFunc(steps, opposes)
		return back && p.onlyAfter(guard.Failed, step)
	})
}

// awaitsSuccess reports whether a loop sends the same again, and only a success brings
// its end nearer or takes an item out of its later rounds:
//
//	for left > 0 { if pay(c) == nil { left -= part } }
//	for range 3 { for _, c := range due { if !paid[c] && pay(c) == nil { paid[c] = true } } }
func (p pass) awaitsSuccess() bool {
	fetched := p.call.DependsOn(func(in ir.Instr) bool {
		fetches := in.Library() == nil || ir.Is[catalog.Read](in.Library()) || in.Has(digest.Fallible)
		other := in.Op.IsCall() && fetches || in.Op == digest.Receive || in.Has(digest.Partial)
		return other && in != p.call && p.loop.Contains(in)
	})
	if fetched || WalksItems(p.call, p.loop) {
		return false
	}
	if loops := p.call.Loops(); loops[len(loops)-1] != p.loop && p.marksItem() {
		return true
	}
	return slices.ContainsFunc(p.loop.Exits(), func(exit ir.Branch) bool {
		return slices.ContainsFunc(p.variables(exit.Test), p.held)
	})
}

// marksItem reports whether an entry of a map keeps the call from running, and is set on success.
func (p pass) marksItem() bool {
	for gate := range p.call.Gates() {
		read := gate.Test
		if read.Op == digest.Result {
			read = read.Arg(0)
		}
		if read.Op != digest.Load || read.Arg(0).Op != digest.Element || read.Arg(0).Arg(0).Class != digest.Map {
			continue
		}
		entries := read.Arg(0).Arg(0)
		if root, _ := entries.Source(); !p.loop.Contains(root) && p.loop.Any(func(in ir.Instr) bool {
			sets := in.Op == digest.Store && in.Arg(0).Op == digest.Element && in.Arg(0).Arg(0).SameSource(entries)
			return sets && p.onlyAfter(guard.Succeeded, in)
		}) {
			return true
		}
	}
	return false
}

// onlyAfter reports whether in runs later in the pass, after one outcome and not after the other.
func (p pass) onlyAfter(outcome guard.Outcome, in ir.Instr) bool {
	if !p.call.Precedes(in) {
		return false
	}
	next := p.guards.Continuations(p.frame, p.call, guard.Extent{Stop: []ir.Instr{in, p.call}})
	after := func(outcome guard.Outcome) bool {
		return slices.ContainsFunc(next, func(c guard.Continuation) bool {
			return c.Outcome == outcome && c.Stop == in
		})
	}
	return after(outcome) && after(guard.Failed) != after(guard.Succeeded)
}

// sentBack recognises
//
//	for o := range queue { if pay(o) != nil { queue <- o } }
func (p pass) sentBack(item ir.Instr) bool {
	return slices.ContainsFunc(item.Func.Program.Senders(item), func(e *ir.Edge) bool {
		return p.loop.Any(func(in ir.Instr) bool {
			// The send may be in a helper, or in a closure that waits first.
			sends := in == e.Site || slices.ContainsFunc(in.Edges(), func(via *ir.Edge) bool {
				return via.Func == e.Site.Func
			})
			return sends && in.Uses(item) && p.onlyAfter(guard.Failed, in)
		})
	})
}

// leftInMap recognises
//
//	for len(due) > 0 { for id := range due { if pay(id) == nil { delete(due, id) } } }
func (p pass) leftInMap() bool {
	tested := slices.ContainsFunc(p.loop.Exits(), func(exit ir.Branch) bool { return exit.Test.Op == digest.Compute })
	return tested && p.loop.Any(func(remove ir.Instr) bool {
		return remove.Op == digest.Delete && p.call.DependsOn(func(in ir.Instr) bool {
			inner := in.Op == digest.Next && in.Block() != p.loop.Head && p.loop.Contains(in)
			return inner && in.Arg(0).SameSource(remove.Arg(0))
		}) && p.onlyAfter(guard.Succeeded, remove)
	})
}

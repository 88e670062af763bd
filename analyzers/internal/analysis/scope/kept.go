package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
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
	return p.call.DependsOn(func(item ir.Instr) bool {
		switch {
		case !p.loop.Contains(item):
			return false
		case item.Op == digest.Receive:
			return p.sentBack(item)
		}
		return item.Op == digest.Element && slices.ContainsFunc(item.Operands(), func(operand ir.Instr) bool {
			return operand.DependsThrough(p.staysAfterFailure, func(in ir.Instr) bool { return in.Op == digest.Compute })
		})
	})
}

// staysAfterFailure reports whether a variable is the loop's place in its list, as an
// index or as what is left of the list, and a failure holds it or moves it back:
//
//	if pay(due[0]) == nil { due = due[1:] }
//	if pay(due[i]) != nil { i-- }
func (p pass) staysAfterFailure(cursor ir.Instr) bool {
	if cursor.Op != digest.Phi || cursor.Block() != p.loop.Head {
		return false
	}
	moves := p.moves(cursor)
	if len(moves) > 0 && !slices.ContainsFunc(moves, func(move ir.Instr) bool { return move.Dominates(p.call) }) {
		// A way that comes to a move before the loop has come round goes no further.
		unmoved := p.guards.Continuations(p.frame, p.call, guard.Extent{Loop: p.loop, Stop: append(moves, cursor)})
		if repeatsFailure(unmoved) && !guard.Stops(unmoved, guard.Succeeded) {
			return true
		}
	}
	return slices.ContainsFunc(moves, func(move ir.Instr) bool {
		opposed := slices.ContainsFunc(moves, func(other ir.Instr) bool { return other.Is("+", "-") && other.Text() != move.Text() })
		return (move.Op == digest.Append || move.Is("+", "-") && opposed) && p.onlyAfter(guard.Failed, move)
	})
}

// moves returns the instructions that give a variable of the loop another value.
func (p pass) moves(cursor ir.Instr) (moves []ir.Instr) {
	isMove := func(in ir.Instr) bool {
		return p.loop.Contains(in) && (in.Is("+", "-") || in.Op == digest.Append || in.Has(digest.Partial))
	}
	cursor.DependsThrough(func(in ir.Instr) bool {
		if isMove(in) {
			moves = append(moves, in)
		}
		return false
	}, func(in ir.Instr) bool {
		return isMove(in) || in == cursor || in.Op == digest.Phi && in.Block() != p.loop.Head
	})
	return slices.Clip(moves)
}

// onlyAfter reports whether in runs later in the pass, after one outcome and not after the other.
func (p pass) onlyAfter(outcome guard.Outcome, in ir.Instr) bool {
	if !p.call.Precedes(in) {
		return false
	}
	next := p.guards.Continuations(p.frame, p.call, guard.Extent{Stop: []ir.Instr{in, p.call}})
	after := func(outcome guard.Outcome) bool {
		return slices.ContainsFunc(next, func(c guard.Continuation) bool { return c.Outcome == outcome && c.Stop == in })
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
			sends := in == e.Site || slices.ContainsFunc(in.Edges(), func(via *ir.Edge) bool { return via.Func == e.Site.Func })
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

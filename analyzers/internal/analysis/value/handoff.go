package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// The call graph has one node for all instances of a field, so it joins every send
// on a pool's channel with the workers of every pool of that type. Here they are
// told apart again, by where their channels are made:
//
//	payments, mail := newPool(pay), newPool(greet)

// A channel is known by the instruction that makes it and by the nearest call on
// the way there that has others like it, which is nil if that is not known.
type channel struct {
	made *digest.Instr
	by   *ir.Edge
}

func (c channel) mayBe(other channel) bool {
	return c.made == other.made && (c.by == other.by || c.by == nil || other.by == nil)
}

// channels returns those that v may be, if all of them are seen.
func (t *Tracer) channels(f *Frame, v, at ir.Instr) (found []channel, seen bool) {
	for _, o := range t.Trace(f, v, nil, at, 0) {
		if o.Kind == Empty {
			continue
		}
		if o.Instr.Op != digest.Make || o.Mode&Widened != 0 {
			return nil, false
		}
		c := channel{made: o.Instr.Instr}
		for maker := o.Context(); c.by == nil && maker.Parent != nil; maker = maker.Parent {
			if len(maker.Func.Callers) > 1 {
				c.by = maker.Edge
			}
		}
		found = append(found, c)
	}
	return found, len(found) > 0
}

// maker returns the innermost call of d that has others like it, or none.
func (d *Descent) maker() (site ir.Instr) {
	for ; d != nil; d = d.Next {
		if len(d.Edge.Func.Callers) > 1 {
			site = d.Edge.Site
		}
	}
	return site
}

// MaxReceivers is how many calls of a receiving function are told apart. The
// rest are taken together, and what they answer is marked as Widened.
const MaxReceivers = 64

// receivers returns the frames in which the target of a handoff from f may receive, and
// whether there were too many to tell apart.
func (t *Tracer) receivers(f *Frame, e *ir.Edge) (found []*Frame, merged bool) {
	sent, seen := t.channels(f, e.Site.Arg(0), e.Site)
	if !seen {
		return []*Frame{t.AnyCall(e.Func)}, false
	}
	todo := [][]*ir.Edge{nil}        // chains of calls, outermost first
	for i := 0; i < len(todo); i++ { // the list grows
		calls, outermost := todo[i], e.Func
		if len(calls) > 0 {
			outermost = calls[0].Site.Func
		}
		frame := t.AnyCall(outermost)
		for _, call := range calls {
			frame = frame.Enter(call)
		}
		received, seen := t.channels(frame, e.Via.Arg(0), e.Via)
		if seen && !slices.ContainsFunc(received, func(c channel) bool { return slices.ContainsFunc(sent, c.mayBe) }) {
			continue
		}
		mixed := slices.ContainsFunc(received, func(c channel) bool { return !slices.Contains(sent, c) })
		callers := slices.DeleteFunc(slices.Clone(outermost.Callers), func(e *ir.Edge) bool {
			return e.Kind == ir.Handoff
		})
		if !mixed || len(callers) == 0 || len(todo)+len(callers) > MaxReceivers {
			found, merged = append(found, frame), merged || mixed && len(callers) > 0
			continue
		}
		for _, call := range callers {
			todo = append(todo, append([]*ir.Edge{call}, calls...))
		}
	}
	return found, merged
}

// handedOver answers a question that a handoff's target has for whatever started
// it. It reports false if that may be any of its callers.
func (t *Tracer) handedOver(sender *Frame, e *ir.Edge, q question, found *originSet) bool {
	frames, merged := t.receivers(sender, e)
	if len(frames) == 0 || frames[0].Parent == nil && !merged {
		return false
	}
	for _, frame := range frames {
		for _, o := range t.answer(frame, q) {
			if merged {
				o.Mode |= Widened
			}
			found.add(o)
		}
	}
	return true
}

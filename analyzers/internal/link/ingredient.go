package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// ingredient describes o, an origin of key, if it makes that unstable or fragile on this path.
func (j *judge) ingredient(o flow.Origin, key carrier) (payment.Ingredient, bool) {
	kind, remakes := j.instability(o)
	if kind == payment.Business || kind.Unstable() && j.storedByClaim(o) {
		return payment.Ingredient{}, false
	}
	at, _ := handedOn(o.Trail.Steps(), j.call)
	found := payment.Ingredient{Site: j.site(o.Instr), Kind: kind, Name: originName(o), At: at.Position(), Route: j.ingredientRoute(o, kind)}
	found.ID += " at " + j.site(at).ID

	read, readBack := j.readBack(o, key)
	var remaking []scope
	for i, s := range j.scopes {
		// Replicas tick together, so each finds nothing stored unless a guard holds it back.
		remembers := readBack && s.kind != payment.Transaction && s.contains(read) && (s.kind != payment.Schedule || j.path.Scopes[i].Guarded)
		varies := kind.Unstable() && remakes(s) && !remembers
		if s.kind == payment.Retry {
			j.path.Scopes[i].KeyVaries = j.path.Scopes[i].KeyVaries || varies
			found.Hoisted = found.Hoisted || !varies && (!s.contains(o.Location) || j.memoized(o, s))
		}
		if varies && !j.stopped[i] {
			remaking = append(remaking, s)
			if found.Remade == nil {
				found.Remade = &j.path.Scopes[i]
			}
		}
	}
	found.ReadBack = readBack
	found.Stored = found.Remade == nil && kind.Unstable() && j.stored(o)
	if len(remaking) == 1 && remaking[0].kind == payment.Retry && (kind == payment.Random || kind == payment.Clock) {
		found.Repair = j.lift(o, remaking[0])
	}
	return found, true
}

// instability returns how o behaves on this path, and which scopes' repeats give
// it another value.
func (j *judge) instability(o flow.Origin) (payment.IngredientKind, func(scope) bool) {
	// What a closure writes may be written on any call of it.
	inside := func(s scope) bool {
		return s.contains(o.Location) || o.Below != nil && o.Below.Edge.Kind == program.Capture && s.frame.Depth >= o.Frame.Depth
	}
	switch o.Kind {
	case flow.Ingredient:
		return o.Ingredient, func(s scope) bool {
			switch s.kind {
			case payment.Consumer, payment.Schedule:
				return true // if not this process, then the next
			case payment.Transaction:
				return inside(s)
			}
			hook := slices.ContainsFunc(o.Instr.Edges(), func(e *program.Edge) bool { return e.Kind == program.Callback })
			drawn := o.Instr.Op != digest.Field && o.Instr.Op != digest.Element && o.Ingredient != payment.Process && o.Ingredient != payment.Delivery
			return hook || drawn && inside(s) && !j.memoized(o, s)
		}
	case flow.Counter:
		steps := j.counts(o, inside)
		if steps == nil {
			break
		}
		return payment.Attempt, steps
	}
	return payment.Business, nil
}

// memoized reports whether o is made only while a variable that outlives the
// attempts of a retry is empty, and is then kept in it.
func (j *judge) memoized(o flow.Origin, retry scope) bool {
	for f, at := range o.Calls() {
		if f.Depth < retry.frame.Depth {
			break
		}
		for branch := range f.Func.Controls(at.Block()) {
			tested, empty, _ := flow.Emptiness(branch)
			if !empty {
				continue
			}
			context := f
			if f.Func == retry.frame.Func { // o may be an earlier attempt's, seen through the closure
				context = retry.frame
			}
			held := j.Trace(context, tested, nil, branch.Test, flow.Deep|flow.Presence|flow.Thorough)
			if slices.ContainsFunc(held, func(h flow.Origin) bool { return h.Instr == o.Instr }) &&
				!slices.ContainsFunc(held, func(h flow.Origin) bool {
					return isEmpty(h) && h.Instr.Op != digest.Const && retry.contains(h.Location)
				}) {
				return true
			}
		}
	}
	return false
}

// counts returns the scopes whose repeats see another value of a counter, or nil
// if it counts something that is the same each time, such as items.
func (j *judge) counts(o flow.Origin, inside func(scope) bool) func(scope) bool {
	variable := o.Instr.Arg(0)
	var steps func(scope) bool
	switch root, _ := variable.Source(); variable.Op {
	case digest.Param:
		steps = func(s scope) bool { return s.recursive && s.frame.Func == variable.Func }
	case digest.Phi:
		steps = func(s scope) bool {
			return s.frame.Func == variable.Func && slices.ContainsFunc(j.callIn(s.frame).Loops(), func(l *program.Loop) bool {
				repeats := l == s.loop || s.kind == payment.Consumer && s.from.Valid() && l.Contains(s.from)
				return repeats && l.Head == variable.Block()
			})
		}
	default:
		// A variable in memory: it matters where it starts. One that starts from
		// storage is a stored counter, and one that outlives the path counts calls.
		starts := slices.DeleteFunc(j.Trace(o.Context(), variable, nil, o.Instr, 0), func(start flow.Origin) bool { return start.Kind == flow.Made })
		stored := slices.ContainsFunc(starts, func(start flow.Origin) bool { return start.Kind == flow.Unknown && start.Instr.Op.IsCall() })
		lasting := root.Op == digest.Global || root.Op == digest.Param && root.Index == 0 && root.Func.Method && !stored
		lasting = lasting || root.Op == digest.Free && slices.ContainsFunc(starts, func(start flow.Origin) bool { return start.Frame.Detached() && hasStep(start, flow.Kept) })
		if lasting && (root.Op == digest.Global || !slices.ContainsFunc(starts, j.madeOnPath)) {
			return func(s scope) bool { return s.kind != payment.Retry || inside(s) || o.Frame.Detached() }
		}
		steps = func(s scope) bool {
			return s.kind != payment.Transaction && (inside(s) || o.Frame.Detached()) &&
				slices.ContainsFunc(starts, func(start flow.Origin) bool { return !s.contains(start.Location) })
		}
	}
	if slices.ContainsFunc(j.scopes, steps) {
		return steps
	}
	return nil
}

// madeOnPath reports whether a counter starts anew on each run of the path: it
// belongs to an object that is made after the path's entry point is called.
func (j *judge) madeOnPath(start flow.Origin) bool {
	if start.Frame.Detached() || start.Kind == flow.Unknown {
		return false
	}
	// A server's handlers are called many times for one run of main.
	return !slices.ContainsFunc(j.frames(start.Frame)[1:], func(f *flow.Frame) bool { return f.Edge.Kind != program.Direct })
}

// lift proposes to move o out of a retry, if it is made in the retry's own function.
func (j *judge) lift(o flow.Origin, retry scope) *finding.Repair {
	if o.Frame != retry.frame || retry.recursive || o.Below != nil && o.Below.Edge.Kind != program.Direct {
		return nil
	}
	repair := &finding.Repair{Kind: finding.LiftKey, From: o.Anchor().Position(), To: j.callIn(retry.frame).Position()}
	if retry.runner != nil {
		repair.To = retry.runner.Site.Position()
	}
	return repair
}

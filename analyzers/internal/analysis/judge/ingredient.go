package judge

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// ingredient describes o, an origin of key, if it makes that unstable or fragile on this path.
func (j *verdict) ingredient(o value.Origin, key carrier) (payment.Ingredient, bool) {
	kind, remakes := j.instability(o)
	if kind == payment.Business || o.Doubtful() || j.request.Renewed || kind.Unstable() && j.madeOnce(o) {
		return payment.Ingredient{}, false
	}
	// What some other caller may put in a key that is partly unknown is no reason to give.
	if o.Frame.Detached() && j.out.Key.Doubt != nil {
		return payment.Ingredient{}, false
	}
	// A write that moves no money belongs to its row: a repeat that adds another row needs another.
	if !j.out.Call.Payment && (kind == payment.FreshRow || o.Took(value.Persisted)) {
		return payment.Ingredient{}, false
	}
	at, _ := handedOn(o.Trail.Steps(), j.path.Call)
	found := payment.Ingredient{
		Site: o.Instr.Site(), Kind: kind, Name: o.Name(), At: at.Position(), Route: j.ingredientRoute(o, kind),
	}
	found.ID += " at " + at.Site().ID

	read, readBack := j.readBack(o, key)
	if readBack && j.out.Claimed {
		return payment.Ingredient{}, false // one run stores it, and recovery reads it back
	}
	var remaking []int
	for i, s := range j.path.Scopes {
		// Replicas tick together, so each finds nothing stored unless a guard holds it back.
		races := s.Kind == payment.Schedule && j.covers[i].exclude == nil
		remembers := readBack && s.Kind != payment.Transaction && s.Contains(read) && !races
		varies := kind.Unstable() && remakes(s) && !remembers && !isJobArgument(o, s)
		if s.Kind == payment.Retry {
			varies = varies && !j.onlyAfterRefusal(o, s)
			j.out.Scopes[i].KeyVaries = j.out.Scopes[i].KeyVaries || varies
			found.Hoisted = found.Hoisted || !varies
		}
		if varies && j.covers[i].stopsRepeat() == nil {
			remaking = append(remaking, i)
			found.Remade = cmp.Or(found.Remade, &j.out.Scopes[i])
		}
	}
	if kind == payment.Attempt && o.Kind == value.Counter &&
		!slices.ContainsFunc(j.path.Scopes, func(s flow.Scope) bool {
			return remakes(s) && (s.Kind != payment.Retry || !j.onlyAfterRefusal(o, s))
		}) && len(j.path.Scopes) > 0 {
		return payment.Ingredient{}, false // it counts declines, after each of which a new key is right
	}
	enqueued := slices.ContainsFunc(j.path.Scopes, func(s flow.Scope) bool { return isJobArgument(o, s) })
	found.Copied = o.Took(value.Enqueued)
	found.ReadBack = readBack || enqueued
	found.Stored = found.Remade == nil && kind.Unstable() && (kind == payment.FreshRow || j.stored(o))
	if len(remaking) == 1 && j.out.Scopes[remaking[0]].SameBody && (kind == payment.Random || kind == payment.Clock) {
		found.Repair = j.lift(o, j.path.Scopes[remaking[0]])
	}
	return found, true
}

// isJobArgument reports whether o is stored with a job as its argument, and so is
// the same on each of that job's attempts.
func isJobArgument(o value.Origin, s flow.Scope) bool {
	if o.Took(value.Enqueued) {
		return false // each copy of the job has its own
	}
	return s.Kind == payment.Consumer && s.Runner != nil &&
		slices.ContainsFunc(o.Trail.Steps(), func(step value.Step) bool {
			return step.Kind == value.Entered && step.Edge.Runner == s.Runner && isPlain(step)
		})
}

// instability returns how o behaves on this path, and which scopes' repeats give
// it another value.
func (j *verdict) instability(o value.Origin) (payment.IngredientKind, func(flow.Scope) bool) {
	if o.Mode&value.Recorded != 0 {
		return j.rerecorded(o)
	}
	if o.Kind == value.Ingredient && o.Took(value.Enqueued) {
		return o.Ingredient, func(s flow.Scope) bool { return s.Kind == payment.Consumer }
	}
	// What a closure writes may be written on any call of it.
	inside := func(s flow.Scope) bool {
		return s.Contains(o.Location) || o.Below != nil && o.Below.Edge.Kind == ir.Capture && s.Frame.Depth >= o.Frame.Depth
	}
	switch o.Kind {
	case value.Ingredient:
		return o.Ingredient, func(s flow.Scope) bool {
			switch {
			case o.Ingredient == payment.FreshRow, s.Kind == payment.Transaction:
				return inside(s)
			case scope.TraitsOf(s.Kind).Restarts:
				return true // if not this process, then the next
			}
			hook := slices.ContainsFunc(o.Instr.Edges(), func(e *ir.Edge) bool { return e.Kind == ir.Callback })
			drawn := o.Instr.Op != digest.Field && o.Instr.Op != digest.Element && o.Ingredient != payment.Process &&
				o.Ingredient != payment.Delivery
			return hook || drawn && inside(s) && !j.memoized(o, s)
		}
	case value.Counter:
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
func (j *verdict) memoized(o value.Origin, retry flow.Scope) bool {
	for f, at := range o.Calls() {
		if f.Depth < retry.Frame.Depth {
			break
		}
		for branch := range f.Func.Controls(at.Block()) {
			tested, empty, _ := value.Emptiness(branch)
			if !empty {
				continue
			}
			context := f
			if f.Func == retry.Frame.Func { // o may be an earlier attempt's, seen through the closure
				context = retry.Frame
			}
			held := j.values.Trace(context, tested, nil, branch.Test, value.Deep|value.Presence)
			if slices.ContainsFunc(held, func(h value.Origin) bool { return h.Instr == o.Instr }) &&
				!slices.ContainsFunc(held, func(h value.Origin) bool {
					return h.IsEmpty() && h.Instr.Op != digest.Const && retry.Contains(h.Location)
				}) {
				return true
			}
		}
	}
	return false
}

// counts returns the scopes whose repeats see another value of a counter, or nil
// if it counts something that is the same each time, such as items.
func (j *verdict) counts(o value.Origin, inside func(flow.Scope) bool) func(flow.Scope) bool {
	variable := o.Instr.Arg(0)
	var steps func(flow.Scope) bool
	switch root, _ := variable.Source(); variable.Op {
	case digest.Param:
		steps = func(s flow.Scope) bool { return s.Recursive && s.Frame.Func == variable.Func }
	case digest.Phi:
		steps = func(s flow.Scope) bool {
			return s.Frame.Func == variable.Func &&
				slices.ContainsFunc(j.path.CallIn(s.Frame).Loops(), func(l *ir.Loop) bool {
					repeats := l == s.Loop || s.Kind == payment.Consumer && s.From.Valid() && l.Contains(s.From)
					return repeats && l.Head == variable.Block()
				})
		}
	default:
		// A variable in memory: it matters where it starts. One that starts from
		// storage is a stored counter, and one that outlives the path counts calls.
		starts := slices.DeleteFunc(j.values.Trace(o.Context(), variable, nil, o.Instr, 0),
			func(start value.Origin) bool { return start.Kind == value.Made })
		stored := slices.ContainsFunc(starts, func(start value.Origin) bool {
			return start.Opaque() && start.Instr.Op.IsCall()
		})
		lasting := root.Op == digest.Global || root.Op == digest.Param && root.Index == 0 && root.Func.Method && !stored
		lasting = lasting || root.Op == digest.Free && slices.ContainsFunc(starts, func(start value.Origin) bool {
			return start.Frame.Detached() && start.Took(value.Kept)
		})
		if lasting && (root.Op == digest.Global || !slices.ContainsFunc(starts, j.madeOnPath)) {
			return func(s flow.Scope) bool { return s.Kind != payment.Retry || inside(s) || o.Frame.Detached() }
		}
		steps = func(s flow.Scope) bool {
			return s.Kind != payment.Transaction && (inside(s) || o.Frame.Detached()) &&
				slices.ContainsFunc(starts, func(start value.Origin) bool { return !s.Contains(start.Location) })
		}
	}
	if slices.ContainsFunc(j.path.Scopes, steps) {
		return steps
	}
	return nil
}

// madeOnPath reports whether a counter starts anew on each run of the path: it
// belongs to an object that is made after the path's entry point is called.
func (j *verdict) madeOnPath(start value.Origin) bool {
	if start.Frame.Detached() || start.Opaque() {
		return false
	}
	// A server's handlers are called many times for one run of main.
	return !slices.ContainsFunc(j.path.Frames(start.Frame)[1:], func(f *value.Frame) bool {
		return f.Edge.Kind != ir.Direct
	})
}

// lift proposes to move o out of a retry, if it is made in the retry's own function.
func (j *verdict) lift(o value.Origin, retry flow.Scope) *finding.Repair {
	if o.Frame != retry.Frame || retry.Recursive || o.Below != nil && o.Below.Edge.Kind != ir.Direct {
		return nil
	}
	repair := &finding.Repair{
		Kind: finding.LiftKey, From: o.Anchor().Position(), To: j.path.CallIn(retry.Frame).Position(),
	}
	if retry.Runner != nil {
		repair.To = retry.Runner.Site.Position()
	}
	return repair
}

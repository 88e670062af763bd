package link

import (
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/sqltext"
)

// An appraisal is what a guard is worth, given what it is taken on and what
// becomes of it after the call.
type appraisal struct {
	flaws
	unstable flow.Origin // the value that makes it Void, if the code has one
}

type flaws struct {
	void    bool // competitors never collide on it
	brief   bool // it expires within a day, or is released on any error
	deleted bool // it is deleted when the work ends, and so is a lock
}

type appraisalKey struct {
	context *flow.Frame
	guard   program.Instr
	call    program.Instr
}

func (w *walker) appraise(t trip, e guard.Event) appraisal {
	key := appraisalKey{e.Context(), e.Instr, t.callIn(e.Frame)}
	a, ok := w.appraisals[key]
	if ok || e.Untold {
		return a
	}
	a.unstable, a.void = w.neverCollides(e)
	if e.Action.Kind&payment.Claim != 0 {
		sequels := w.Sequels(e.Frame, key.call, guard.Horizon{Stop: []program.Instr{e.Anchor()}, Held: e.Action})
		released := func(outcome guard.Outcome) bool {
			return slices.ContainsFunc(sequels, func(s guard.Sequel) bool { return s.Outcome == outcome }) &&
				!slices.ContainsFunc(sequels, func(s guard.Sequel) bool { return s.Outcome == outcome && !s.Released })
		}
		a.deleted = e.Action.Kind&payment.Lock != 0 && released(guard.Succeeded)
		a.brief = released(guard.Failed) || w.expiresSoon(e)
	}
	w.appraisals[key] = a
	return a
}

// identity returns the values that competitors for a guard must agree on, and
// whether one unstable value among them is enough to keep them apart.
func identity(a *guard.Action) (values []program.Instr, each bool) {
	if role, ok := program.Role[catalog.Statement](a.Call); ok {
		if bound := a.Call.From(role.Text); len(bound) > 0 {
			for _, i := range a.Statement.Identity {
				if i+1 >= len(bound) || bound[i+1].Op != digest.Box && bound[i+1].Op != digest.Same {
					return nil, false // they come in a slice
				}
				values = append(values, bound[i+1])
			}
		}
		return values, !a.Statement.Guessed
	}
	role, _ := program.Role[catalog.Acquire](a.Call)
	if name := a.Call.Operand(role.Name); name.Valid() && role.Name != catalog.Receiver {
		return []program.Instr{name}, true
	}
	if a.Call.Unseen && a.Kind == payment.Claim {
		values = slices.DeleteFunc(a.Call.Arguments(), func(arg program.Instr) bool {
			return catalog.IsContext(arg.Type()) || catalog.IsTime(arg.Type()) || arg.Op == digest.Const
		})
	}
	return values, false
}

func (w *walker) neverCollides(e guard.Event) (culprit flow.Origin, never bool) {
	values, each := identity(e.Action)
	unstable := 0
	for _, v := range values {
		if bare := v.Unboxed(); bare.Class == digest.Pointer || bare.Class == digest.Struct && w.Program.Owns(bare.Type()) {
			continue // a whole record, of which some other field may be the unique one
		}
		origins := w.Trace(e.Context(), v, nil, e.Instr, flow.Deep)
		if i := slices.IndexFunc(origins, func(o flow.Origin) bool { return o.Kind == flow.Ingredient && o.Ingredient.Unstable() }); i >= 0 {
			culprit = origins[i]
			unstable++
		}
	}
	guessed := e.Action.Statement.Guessed && unstable < len(values)
	return culprit, e.Action.Statement.Generated && !guessed || unstable > 0 && (each || unstable == len(values))
}

func (w *walker) expiresSoon(e guard.Event) bool {
	role, _ := program.Role[catalog.Acquire](e.Action.Call)
	return slices.ContainsFunc(w.Trace(e.Context(), e.Action.Call.Operand(role.Expiry), nil, e.Instr, 0), func(o flow.Origin) bool {
		expiry, ok := o.Instr.Int()
		return ok && expiry > 0 && time.Duration(expiry) <= 24*time.Hour
	})
}

func (j *judge) guard(l flow.Location, a *guard.Action) payment.Guard {
	return payment.Guard{Site: j.site(l.Instr), Name: a.Name(), Pooled: a.Pooled()}
}

// weighGuards decides which of the guards that were won hold, and against what.
func (j *judge) weighGuards() {
	var lasting []guard.Event
	for _, e := range j.history {
		if e.Kind != guard.Won {
			continue
		}
		a, g := j.appraise(j.trip, e), j.guard(e.Location, e.Action)
		if why := j.fault(e, a); why != "" {
			j.miss(g, e.Action.Kind, why)
			continue
		}
		if e.Action.Kind&payment.Lock != 0 && (j.path.Lock == nil || j.path.Lock.Pooled) {
			j.path.Lock = &g
		}
		switch {
		case a.deleted:
			j.miss(g, payment.Claim, "is deleted when the work ends, which makes it a lock")
		case e.Action.Kind&payment.Claim != 0:
			j.claims, j.path.Claim = append(j.claims, e), &g
			if !a.brief {
				lasting = append(lasting, e)
			}
		}
	}

	j.path.Claimed = len(lasting) > 0
	j.path.Scopes = make([]payment.Scope, len(j.scopes))
	for i, s := range j.scopes {
		// A claim from before a trigger, such as one at start-up, is not of this payment.
		timely := func(e guard.Event) bool {
			return !slices.ContainsFunc(j.scopes[:i], func(outer scope) bool {
				return (outer.kind == payment.Consumer || outer.kind == payment.Schedule) && !outer.contains(e.Location)
			})
		}
		stops := func(e guard.Event) bool { return s.kind == payment.Transaction && timely(e) || s.contains(e.Location) }
		j.stopped = append(j.stopped, slices.ContainsFunc(lasting, stops))
		j.path.Claimed = j.path.Claimed && j.stopped[i]
		j.path.Scopes[i].Guarded = slices.ContainsFunc(j.claims, stops) ||
			s.kind == payment.Retry && slices.ContainsFunc(j.claims, timely) ||
			s.kind == payment.Schedule && j.path.Lock != nil && !j.path.Lock.Pooled
		if !j.path.Scopes[i].Guarded && j.path.Claim != nil {
			j.miss(*j.path.Claim, payment.Claim, "runs before the "+s.kind.String()+" starts, so a repeat does not meet it")
		}
	}
	j.claims = lasting
}

// fault says why a guard that was won defends nothing, or returns "".
func (j *judge) fault(e guard.Event, a appraisal) string {
	switch {
	case e.Untold:
		return "does not tell a duplicate from other errors"
	case a.void && a.unstable.Instr.Valid():
		return "is taken on a value from " + originName(a.unstable) + ", so it never conflicts"
	case a.void:
		return "is taken on a value that is new each time, so it never conflicts"
	case e.Action.Kind == payment.Claim && e.Tx.Valid():
		return "is in a transaction that is still open, so a rollback erases it"
	case e.Action.NeedsTx() && !e.Tx.Valid():
		return "is in no open transaction, so it ends with its statement"
	}
	return ""
}

func (j *judge) miss(g payment.Guard, kind payment.GuardKind, why string) {
	if !slices.ContainsFunc(j.path.Misses, func(m payment.NearMiss) bool { return m.Site == g.Site }) {
		j.path.Misses = append(j.path.Misses, payment.NearMiss{Guard: g, Kind: kind, Why: why})
	}
}

// explain adds what else a reader may take for a guard, most like one first.
func (j *judge) explain() {
	i := slices.IndexFunc(j.path.Scopes, func(s payment.Scope) bool { return !s.Guarded })
	if i < 0 {
		return
	}
	// A plain insert is most often just a record, so it goes last.
	var inserts []payment.NearMiss
	j.path.Misses = slices.DeleteFunc(j.path.Misses, func(m payment.NearMiss) bool {
		untold := slices.ContainsFunc(j.history, func(e guard.Event) bool { return e.Untold && e.Instr.Position() == m.Position })
		if untold {
			inserts = append(inserts, m)
		}
		return untold
	})
	for _, effects := range [][]guard.Effect{{guard.Acquire}, {guard.Upsert, guard.InMemory}, {guard.Read}} {
		for _, f := range j.frames(j.scopes[i].frame) {
			call := j.callIn(f)
			for other := range f.Func.All() {
				if other == call || !other.Op.IsCall() && other.Op != digest.Element || !other.Precedes(call) && !call.Precedes(other) {
					continue
				}
				for _, seen := range j.Sightings(f, other) {
					if kind, why := j.resembles(seen, other, call); slices.Contains(effects, seen.Effect) && why != "" {
						j.miss(j.guard(seen.Location, seen.Action), kind, why)
					}
				}
			}
		}
	}
	j.path.Misses = append(j.path.Misses, inserts...)
}

// resembles says how an action behind the instruction other fails to guard call.
func (j *judge) resembles(seen guard.Sighting, other, call program.Instr) (payment.GuardKind, string) {
	const either = payment.Claim | payment.Lock
	switch seen.Effect {
	case guard.Acquire:
		switch {
		case seen.Statement.Kind == sqltext.Insert,
			slices.ContainsFunc(j.history, func(e guard.Event) bool { return e.Instr == seen.Instr && e.Kind == guard.Won }):
		case !other.Dominates(call) && !seen.Read():
		case call.Precedes(other):
			return seen.Kind, "comes after the call"
		case !other.Dominates(call):
			return seen.Kind, "is on only some of the paths to the call"
		case seen.Kind == payment.Lock:
			return seen.Kind, "is not held on every path to the call: it is skipped, released first, or its answer is dropped"
		default:
			return seen.Kind, "does not stop the loser: its outcome is dropped, or tested the wrong way round"
		}
	case guard.Upsert:
		if other.Dominates(call) && gates(other, call) {
			return payment.Claim, "is an upsert, which always succeeds"
		}
	case guard.InMemory:
		if other.Dominates(call) && (seen.Below == nil && other.Class == digest.Void || gates(other, call)) {
			return either, "holds within one process only"
		}
	case guard.Read:
		if other.Dominates(call) && gates(other, call) {
			return payment.Claim, "only reads, and a repeat can slip in before the write"
		}
	}
	return 0, ""
}

// gates reports whether what check yields, other than an error, decides whether
// call runs.
func gates(check, call program.Instr) bool {
	loops := call.Loops()
	for branch := range call.Func.Controls(call.Block()) {
		test := branch.Test
		if test.Op == digest.Compute && test.Arg(0).Class == digest.Error ||
			slices.ContainsFunc(loops, func(l *program.Loop) bool { return l.Head == branch.From }) {
			continue
		}
		if uses(test, check) {
			return true
		}
	}
	return false
}

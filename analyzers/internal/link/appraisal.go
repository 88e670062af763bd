package link

import (
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An appraisal is what a guard is worth, given what it is taken on and what
// becomes of it after the call.
type appraisal struct {
	flaws
	unstable flow.Origin // the value that makes it Void, if the code has one
}

type flaws struct {
	void     bool // competitors never collide on it
	brief    bool // it expires within a day, or is released on any error
	deleted  bool // it is deleted when the work ends, and so is a lock
	outlived bool // it is released while a goroutine does the work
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
	if detaches := key.call.Has(digest.Go) && !awaited(key.call); detaches || e.Action.Kind&payment.Claim != 0 {
		sequels := w.Sequels(e.Frame, key.call, guard.Horizon{Stop: []program.Instr{e.Anchor()}, Held: e.Action})
		released := func(outcome guard.Outcome) bool {
			return slices.ContainsFunc(sequels, func(s guard.Sequel) bool { return s.Outcome == outcome }) &&
				!slices.ContainsFunc(sequels, func(s guard.Sequel) bool { return s.Outcome == outcome && !s.Released })
		}
		a.deleted = e.Action.Kind&payment.Lock != 0 && released(guard.Succeeded)
		a.outlived = a.deleted && detaches
		a.brief = released(guard.Failed) || w.expiresSoon(e)
	}
	w.appraisals[key] = a
	return a
}

// awaited reports whether the function that starts a goroutine may wait for it:
// whether it goes on to use a channel, or to wait for a group.
func awaited(start program.Instr) bool {
	for in := range start.Func.All() {
		if in == start || !start.Precedes(in) && !in.Has(digest.Deferred) {
			continue
		}
		if in.Op == digest.Receive || in.Op == digest.Send || in.Op.IsCall() && catalog.Joins(in.Symbol().Name()) {
			return true
		}
	}
	return false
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

// unstablePart returns a value that changes between runs and goes into a part of v.
func (w *walker) unstablePart(e guard.Event, v program.Instr, part *program.Path) (flow.Origin, bool) {
	for _, o := range w.Trace(e.Context(), v, part, e.Instr, flow.Deep) {
		if o.Kind == flow.Ingredient && o.Ingredient.Unstable() {
			return o, true
		}
	}
	return flow.Origin{}, false
}

// unstableColumn is unstablePart for the conflict columns that a statement takes from
// a record by name. Struct tags are not read, so a renamed field passes as stable.
func (w *walker) unstableColumn(e guard.Event) (flow.Origin, bool) {
	record := e.Action.Call.Operand(catalog.Last)
	if !record.Valid() || !w.isRecord(record) {
		return flow.Origin{}, false
	}
	for _, name := range e.Action.Statement.Named {
		if o, ok := w.unstablePart(e, record, w.Program.Path(program.Selector{Kind: program.ByColumn, Name: name}, nil)); ok {
			return o, true
		}
	}
	return flow.Origin{}, false
}

func (w *walker) isRecord(v program.Instr) bool {
	bare := v.Unboxed()
	return bare.Class == digest.Map || (bare.Class == digest.Pointer || bare.Class == digest.Struct) && w.Program.Owns(bare.Type())
}

func (w *walker) neverCollides(e guard.Event) (culprit flow.Origin, never bool) {
	if o, ok := w.unstableColumn(e); ok {
		return o, true
	}
	values, each := identity(e.Action)
	unstable := 0
	for _, v := range values {
		if bare := v.Unboxed(); bare.Class == digest.Pointer || bare.Class == digest.Struct && w.Program.Owns(bare.Type()) {
			continue // a whole record, of which some other field may be the unique one
		}
		if o, ok := w.unstablePart(e, v, nil); ok {
			culprit = o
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

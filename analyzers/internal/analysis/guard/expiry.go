package guard

import (
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// expiry returns the shortest time to live that the store is visibly given for a
// claim: with its bucket or lease, when it is taken, or by a later call.
//
//	won, err := rdb.SetNX(ctx, name, 1, 0).Result()
//	rdb.Expire(ctx, name, time.Minute)
func (s *Simulator) expiry(e Event, call ir.Instr) (life time.Duration, ends bool) {
	role, _ := ir.Role[catalog.Acquire](e.Action.Call)
	lives := s.durations(e.Context(), e.Action.Call.Operand(role.Expiry), role.ExpiryField, e.Instr)
	for l, c := range s.values.Settings(e.Context(), e.Action.Call, catalog.Expires) {
		given := l.Instr.Library().Operand(c.Of)
		for _, life := range s.durations(l.Frame, given, c.Field, l.Instr) {
			if c.Field == "" && !catalog.IsDuration(given.Type()) {
				life = time.Duration(int64(life) * int64(time.Second)) // a bare number counts seconds
			}
			lives = append(lives, life)
		}
	}
	if later := s.expiredLater(e, call); len(later) > 0 {
		lives = later
	}
	if len(lives) == 0 {
		return 0, false
	}
	return slices.Min(lives), true
}

// durations returns the positive constants that a field of v may be.
func (s *Simulator) durations(f *value.Frame, v ir.Instr, field string, at ir.Instr) []time.Duration {
	var found []time.Duration
	for _, o := range s.values.Trace(f, v, s.values.FieldPath(field), at, 0) {
		n, _ := o.Instr.Int()
		if o.Kind == value.Made { // as in time.Duration(minutes) * time.Minute
			if sum, ok := s.values.Time(value.Operand{Frame: o.Context(), At: o.Instr, Value: o.Instr}); ok &&
				sum.Clock == 0 && sum.Other == 0 {
				n = int64(sum.Offset)
			}
		}
		if n > 0 {
			found = append(found, time.Duration(n))
		}
	}
	return found
}

// expiredLater returns the times to live that a claim is given after it is won and before
// the call. One that comes after the call leaves the claim as it was for a run that fails.
func (s *Simulator) expiredLater(e Event, call ir.Instr) []time.Duration {
	var found []time.Duration
	for f, taken := range e.Calls() {
		for later := range f.Func.All() {
			if !later.Op.IsCall() || !taken.Precedes(later) || f == e.Frame && !later.Precedes(call) {
				continue
			}
			for _, seen := range s.Actions(f, later) {
				seen.Frame = f
				if role, ok := ir.Role[catalog.Expire](seen.Call); ok && seen.releases(e.Action) {
					found = append(found, s.durations(seen.Context(), seen.Call.Operand(role.After), "", seen.Instr)...)
					at := value.Operand{Frame: seen.Context(), At: seen.Instr, Value: seen.Call.Operand(role.At)}
					if end, ok := s.values.Time(at); ok && end.Clock == 1 {
						found = append(found, time.Duration(end.Offset))
					}
				}
			}
		}
		if f == e.Frame {
			break
		}
	}
	return found
}

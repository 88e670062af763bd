package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// samePlace reports whether two calls on a store that has no tables may be about one
// entry: their keys, or their collections, have the same constant parts. So a read of
// "session:"+id is no check of what is written to "paid:"+id.
func (s *Simulator) samePlace(a, b Reached) bool {
	if a.Call.Unseen && b.Call.Unseen {
		return !catalog.NameOtherThings(a.Call.Symbol.Name(), b.Call.Symbol.Name())
	}
	own, other := s.places(a), s.places(b)
	return own == nil || other == nil ||
		slices.ContainsFunc(own, func(place string) bool { return slices.Contains(other, place) })
}

// lasting returns the record that an entry is, or nil if it is seen to expire within the hour.
func (s *Simulator) lasting(write Reached) *Record {
	role, _ := ir.Role[catalog.Keyed](write.Call)
	lives := s.durations(write.Context(), write.Call.Operand(role.Expiry), "", write.Instr)
	if len(lives) > 0 && slices.Min(lives) <= repeatWindow {
		return nil
	}
	entry := &Action{Call: write.Call, family: role.Family, label: s.label(write.Context(), write.Call, role.By)}
	return &Record{role.Family, func(a *Action) bool { return a.releases(entry) }}
}

// places returns the constant parts of each name that a call may go by, or nil if
// the catalog does not say what names it.
func (s *Simulator) places(at Reached) []string {
	role, ok := ir.Role[catalog.Keyed](at.Call)
	if !ok {
		return nil
	}
	key := value.Operand{Frame: at.Context(), At: at.Instr, Value: at.Call.Operand(role.By)}
	if role.Field != "" {
		key.Part = s.program.Fields(nil, role.Field)
	}
	var places []string
	for _, o := range s.values.Origins(key, value.ByName) {
		texts := s.values.Spell([]value.Origin{o})
		if maker := o.Instr.Library(); maker != nil && o.Instr.Class == digest.Pointer { // as db.Collection("orders")
			isText := func(arg ir.Instr) bool { return arg.Class == digest.Text }
			if i := slices.IndexFunc(maker.Arguments(), isText); i >= 0 {
				texts = s.values.Texts(o.Context(), maker.Arguments()[i], nil, o.Instr)
			}
		}
		for _, text := range texts {
			places = append(places, text.With(""))
		}
	}
	return places
}

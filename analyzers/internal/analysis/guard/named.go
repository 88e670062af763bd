package guard

import "github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"

// TakenOn returns the texts of the values on which two runs collide at a guard.
func (s *Simulator) TakenOn(e Event) []value.Text {
	var texts []value.Text
	for _, values := range s.identities(e.Action) {
		for _, o := range values {
			if o.value.Valid() {
				texts = append(texts, s.values.Texts(e.Context(), o.value, o.part, e.Instr)...)
			}
		}
	}
	return texts
}

package guard

import "github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"

// TakenOn returns the texts of the values on which two runs collide at a guard.
func (s *Simulator) TakenOn(e Event) []value.Text {
	var texts []value.Text
	for _, values := range s.identities(e) {
		for _, o := range values {
			if o.Valid() {
				texts = append(texts, s.values.Texts(o.Frame, o.Value, o.Part, o.At)...)
			}
		}
	}
	return texts
}

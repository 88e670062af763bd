package check

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// onEditableLines returns r, but for moving each finding that is in generated code or
// in a dependency to the nearest line that the user can change. One whose whole flow
// is out of the user's hands stays where it is.
func (k *Checker) onEditableLines(r rule.Rule) rule.Rule {
	check := r.Check
	r.Check = func(flow *payment.Flow, settings rule.Settings) []finding.Finding {
		found := check(flow, settings)
		for i, f := range found {
			whose := k.foreign[f.File]
			if whose == "" {
				continue
			}
			to, ok := k.nearestEditable(f.Trace, f.Position)
			if !ok {
				to, ok = k.nearestEditable(flow.Route, f.Position)
			}
			if ok {
				cause := finding.Detail{Label: "cause", Text: "in " + whose, Position: f.Position}
				found[i].Position, found[i].Repair, found[i].Details = to, nil, append(slices.Clip(f.Details), cause)
			}
		}
		return found
	}
	return r
}

// nearestEditable searches outwards from the first step in the file of from, or else
// back from the call. Of two steps that are as near, it takes the caller's.
func (k *Checker) nearestEditable(steps []finding.Step, from finding.Position) (finding.Position, bool) {
	start := slices.IndexFunc(steps, func(s finding.Step) bool { return s.File == from.File })
	if start < 0 {
		start = len(steps) - 1
	}
	for distance := range steps {
		for _, i := range []int{start - distance, start + distance} {
			if 0 <= i && i < len(steps) && steps[i].File != "" && k.foreign[steps[i].File] == "" {
				return steps[i].Position, true
			}
		}
	}
	return finding.Position{}, false
}

package check

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// onEditableLines returns r, but for moving each finding that is in generated code or
// in a dependency to the nearest line that the user can change.
//
// Where the whole flow is out of the user's hands, the finding stays in place if
// something starts the flow. If nothing does, it is in an unused part of a generated
// client, and is only counted.
func (k *Checker) onEditableLines(r rule.Rule) rule.Rule {
	check := r.Check
	unused := map[finding.Position]bool{}
	r.Check = func(flow *payment.Flow, settings rule.Settings) []finding.Finding {
		var kept []finding.Finding
		for _, f := range check(flow, settings) {
			switch {
			case k.foreign[f.File] == "" || k.move(&f, flow) || flow.Trigger.Kind != payment.Uncalled:
				kept = append(kept, f)
			case !unused[f.Position] && k.concerns(f):
				unused[f.Position] = true
				k.Excluded++
			}
		}
		return kept
	}
	return r
}

// move reports whether there is a line to move f to.
func (k *Checker) move(f *finding.Finding, flow *payment.Flow) bool {
	for _, steps := range [][]finding.Step{f.Trace, flow.Route} {
		if to, ok := k.nearestEditable(steps, f.Position); ok {
			cause := finding.Detail{Label: "cause", Text: "in " + k.foreign[f.File], Position: f.Position}
			f.Position, f.Repair, f.Details = to, nil, append(slices.Clip(f.Details), cause)
			return true
		}
	}
	return false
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

package compare

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// A Rule judges a change, and so runs only with a base revision. It has no Check.
type Rule struct {
	rule.Rule
	Judge func(*Comparison) []Verdict
}

// A Verdict is a finding about one flow. Its Rule and Fingerprints are not set.
type Verdict struct {
	finding.Finding
	Flow *payment.Flow // today's, or what stands for it
}

// Findings merges the verdicts of one rule that have one cause and one Stripe call.
func Findings(r Rule, verdicts []Verdict) []finding.Finding {
	var all []finding.Finding
	for _, v := range verdicts {
		id := rule.TriggerID(v.Flow.Trigger)
		v.Message = shorten(v.Message)
		v.Fingerprints = []finding.Fingerprint{rule.Fingerprint(v.Flow, payment.Site{ID: id})}
		if len(v.Trace) == 0 {
			v.Trace = []finding.Step{{Position: v.Flow.Call.Position, Note: v.Flow.Call.Name}}
		}
		all = append(all, rule.Attribute(v.Finding, r.Name, v.Flow))
	}
	return rule.Merge(all)
}

func shorten(message string) string {
	const ellipsis = "..."
	if text := []rune(message); len(text) > finding.MaxMessage {
		return string(text[:finding.MaxMessage-len(ellipsis)]) + ellipsis
	}
	return message
}

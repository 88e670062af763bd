package compare

import (
	"fmt"
	"slices"
	"strings"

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
	names := map[string]string{}
	for _, v := range verdicts {
		id := rule.TriggerID(v.Flow.Trigger)
		names[id] = v.Flow.Trigger.Name
		v.Message = shorten(v.Message)
		v.Fingerprints = []finding.Fingerprint{rule.Fingerprint(v.Flow, payment.Site{ID: id})}
		if len(v.Trace) == 0 {
			v.Trace = []finding.Step{{Position: v.Flow.Call.Position, Note: v.Flow.Call.Name}}
		}
		all = append(all, rule.Attribute(v.Finding, r.Name, v.Flow))
	}
	all = rule.Merge(all)
	for i, f := range all {
		if len(f.Fingerprints) > 1 {
			all[i].Details = append(f.Details, finding.Detail{Label: "flows", Text: listTriggers(f, names)})
		}
	}
	return all
}

func listTriggers(f finding.Finding, names map[string]string) string {
	var list []string
	for _, fp := range f.Fingerprints {
		list = append(list, names[fp.Origins[0].Trigger])
	}
	slices.Sort(list)
	const most = 4
	if len(list) > most {
		list = append(list[:most], fmt.Sprintf("and %d more", len(list)-most))
	}
	return strings.Join(list, "; ")
}

func shorten(message string) string {
	const ellipsis = "..."
	if text := []rune(message); len(text) > finding.MaxMessage {
		return string(text[:finding.MaxMessage-len(ellipsis)]) + ellipsis
	}
	return message
}

// Package keyreuse defines an Analyzer that reports one idempotency key
// that is sent with different requests.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package keyreuse

import (
	_ "embed"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/driver"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

//go:embed README.md
var page string

// Analyzer runs the rule by itself.
var Analyzer = driver.Analyzer[marker](Rule())

type marker struct{}

// Rule is how the suite gets at the rule. Other programs have no use for it.
func Rule() rule.Rule { return rule.Rule{Name: "keyreuse", Page: page, Check: check} }

func check(path *payment.Flow, _ rule.Settings) []finding.Finding {
	var found []finding.Finding
	for _, reuse := range path.Key.Reuses {
		message, note := explain(path.Call, reuse)
		found = append(found, finding.Finding{
			Severity:     finding.Warning,
			Position:     reuse.At,
			Message:      message,
			Trace:        slices.Concat([]finding.Step{{Position: reuse.Position, Note: note}}, path.Route[len(path.Route)-1:]),
			Fingerprints: []finding.Fingerprint{rule.Fingerprint(path, reuse.Site)},
		})
	}
	return found
}

func explain(call payment.Call, reuse payment.Reuse) (message, note string) {
	subject := "idempotency key of " + rule.Cite(call.Name, call.Position)
	switch reuse.Kind {
	case payment.SameInLoop:
		return subject + " is the same on every pass of " + rule.Cite("a loop", reuse.Position) +
			" whose params differ, so Stripe refuses all but the first; add the item's ID to it", "each pass has other params"
	case payment.OtherEndpoint:
		return subject + " has been sent to " + rule.Cite(reuse.Name, reuse.Position) +
			", and keys are account-wide, so Stripe refuses this request; add a suffix for each step", reuse.Name + " sends the key first"
	case payment.ChangingParams:
		return subject + " is sent again with other params, which hold " + rule.Cite(reuse.Name, reuse.Position) +
			", so Stripe refuses the repeat; make that value once, or leave it out", reuse.Name + " is new on each repeat"
	}
	return subject + " is a constant, so Stripe refuses or swallows every request after the first; " +
		"derive it from what is being paid for", "the key is a constant"
}

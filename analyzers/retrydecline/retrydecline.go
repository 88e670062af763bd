// Package retrydecline defines an Analyzer that reports retries that never look
// at the error, and so repeat card declines. It is off by default.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package retrydecline

import (
	_ "embed"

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
func Rule() rule.Rule { return rule.Rule{Name: "retrydecline", Page: page, OptIn: true, Check: check} }

func check(flow *payment.Flow, _ rule.Settings) []finding.Finding {
	var found []finding.Finding
	for _, retry := range flow.In(payment.Retry) {
		if !flow.Call.Payment || retry.Inspects {
			continue
		}
		f := rule.InScope(flow, retry, finding.Warning)
		f.Message = "a declined card is tried again: " + rule.Callee(flow, retry.At) + " is retried whatever the error"
		f.Details = nil // keys and guards have no bearing on it
		f.Advice = "stop when the error is a *stripe.Error of type card_error"
		found = append(found, f)
	}
	return found
}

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

func check(path *payment.Flow, _ rule.Settings) []finding.Finding {
	var found []finding.Finding
	for _, retry := range path.In(payment.Retry) {
		if path.Call.Payment && !retry.Inspects {
			found = append(found, rule.InScope(path, retry, finding.Warning, rule.Cite(path.Call.Name, path.Call.Position)+
				" is retried whatever the error, so a declined card is tried again; stop on a *stripe.Error of type card_error"))
		}
	}
	return found
}

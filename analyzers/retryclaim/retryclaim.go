// Package retryclaim defines an Analyzer that reports payments that are
// retried with no claim.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package retryclaim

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
func Rule() rule.Rule { return rule.Rule{Name: "retryclaim", Page: page, Check: check} }

func check(path *payment.Flow, _ rule.Settings) []finding.Finding {
	return rule.Exposure{
		Scope:  payment.Retry,
		Guards: payment.Claim,
		Lacks:  "is retried with no claim",
		Harm:   "an attempt after a timeout pays again",
		Risk:   "a repeat after the key's 24 hours pays again",
		Fix:    "claim the payment in storage first, and send the same key on every attempt",
	}.Check(path)
}

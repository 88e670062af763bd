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

func check(flow *payment.Flow, _ rule.Settings) []finding.Finding {
	return rule.Exposure{
		Scope:  payment.Retry,
		Guards: payment.Claim,
		Lack:   "no claim",
		Where:  "is retried",
		Advice: "claim the payment in storage before the first attempt",
	}.Check(flow)
}

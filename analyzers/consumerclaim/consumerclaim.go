// Package consumerclaim defines an Analyzer that reports payments that a
// message, job or webhook handler makes with no claim.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package consumerclaim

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
func Rule() rule.Rule { return rule.Rule{Name: "consumerclaim", Page: page, Check: check} }

func check(flow *payment.Flow, _ rule.Settings) []finding.Finding {
	return rule.Exposure{
		Scope:  payment.Consumer,
		Guards: payment.Claim,
		Lack:   "no claim",
		Advice: "claim the payment in the handler, as with INSERT ... ON CONFLICT DO NOTHING, " +
			"and stop if no row is added",
	}.Check(flow)
}

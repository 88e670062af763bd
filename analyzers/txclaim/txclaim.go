// Package txclaim defines an Analyzer that reports payments that are made
// inside a database transaction, with no claim committed before them.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package txclaim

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
func Rule() rule.Rule { return rule.Rule{Name: "txclaim", Page: page, Check: check} }

func check(flow *payment.Flow, _ rule.Settings) []finding.Finding {
	return rule.Exposure{
		Scope:  payment.Transaction,
		Guards: payment.Claim,
		Lack:   "no committed claim",
		Where:  "is in an open transaction",
		Advice: "commit a claim first, and call Stripe with no transaction open",
	}.Check(flow)
}

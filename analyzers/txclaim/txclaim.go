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

func check(path *payment.Flow, _ rule.Settings) []finding.Finding {
	return rule.Exposure{
		Scope:  payment.Transaction,
		Guards: payment.Claim,
		Lacks:  "runs in an open transaction with no committed claim",
		Harm:   "a rollback forgets a payment that stands and the next run pays again",
		Risk:   "a run more than 24 hours after a rollback pays again",
		Fix:    "commit a claim first, and call Stripe outside the transaction",
	}.Check(path)
}

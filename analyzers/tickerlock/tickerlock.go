// Package tickerlock defines an Analyzer that reports payments that every
// replica makes on a schedule, with neither a lock nor a claim.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package tickerlock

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
func Rule() rule.Rule { return rule.Rule{Name: "tickerlock", Page: page, Check: check} }

func check(flow *payment.Flow, _ rule.Settings) []finding.Finding {
	if flow.Lock != nil && flow.Lock.Pooled {
		return pooled(flow)
	}
	return rule.Exposure{
		Scope:  payment.Schedule,
		Guards: payment.Claim | payment.Lock,
		Lack:   "no lock or claim",
		Where:  "runs on a schedule",
		Advice: "hold a cluster-wide lock around the run, or claim each payment before its call",
	}.Check(flow)
}

// pooled reports a session lock that is taken through a connection pool. It stays
// with whichever connection served it, so it can be lost in mid-run or granted twice.
func pooled(flow *payment.Flow) []finding.Finding {
	var found []finding.Finding
	for _, scope := range flow.In(payment.Schedule) {
		if !flow.Call.Payment || scope.Guarded {
			continue
		}
		f := rule.InScope(flow, scope, finding.Warning)
		f.Message = "two replicas may both reach " + rule.Callee(flow, scope.At) +
			": its session lock is taken through a connection pool"
		f.Advice = "take and release the lock on one pinned connection, or use a lock that ends with a transaction"
		found = append(found, f)
	}
	return found
}

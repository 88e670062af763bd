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

func check(path *payment.Flow, _ rule.Settings) []finding.Finding {
	if path.Lock != nil && path.Lock.Pooled {
		return pooled(path)
	}
	return rule.Exposure{
		Scope:  payment.Schedule,
		Guards: payment.Claim | payment.Lock,
		Lacks:  "runs on a schedule with no lock or claim",
		Harm:   "each replica pays",
		Risk:   "replicas race for each payment, and a run after the key's 24 hours pays again",
		Fix:    "hold a cluster-wide lock around the run, or claim each payment first",
	}.Check(path)
}

func pooled(path *payment.Flow) []finding.Finding {
	var found []finding.Finding
	for _, scope := range path.In(payment.Schedule) {
		if path.Call.Payment && !scope.Guarded {
			message := rule.Cite(path.Call.Name, path.Call.Position) + " runs on a schedule under " +
				rule.Cite(path.Lock.Name, path.Lock.Position) + ", a session lock taken through a connection pool, " +
				"which can be lost in mid-run or granted twice; take and release it on one pinned connection"
			found = append(found, rule.InScope(path, scope, finding.Warning, message))
		}
	}
	return found
}

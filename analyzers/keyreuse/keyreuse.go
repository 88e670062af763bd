// Package keyreuse defines an Analyzer that reports one idempotency key
// that is sent with different requests.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package keyreuse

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
func Rule() rule.Rule { return rule.Rule{Name: "keyreuse", Page: page, Check: check} }

func check(flow *payment.Flow, _ rule.Settings) []finding.Finding {
	var found []finding.Finding
	for _, reuse := range flow.Key.Reuses {
		words := explain(rule.Callee(flow, reuse.At), reuse)
		found = append(found, finding.Finding{
			Severity:     finding.Warning,
			Position:     reuse.At,
			Message:      words.message,
			Details:      rule.KeyFacts(flow.Key),
			Advice:       words.advice,
			Trace:        []finding.Step{{Position: reuse.Position, Note: words.step}, flow.Route[len(flow.Route)-1]},
			Fingerprints: []finding.Fingerprint{rule.Fingerprint(flow, reuse.Site)},
		})
	}
	return found
}

type wording struct{ message, step, advice string }

func explain(call string, reuse payment.Reuse) wording {
	other := rule.CiteFrom(reuse.At, reuse.Name, reuse.Position)
	switch reuse.Kind {
	case payment.SameInLoop:
		return wording{
			message: "Stripe refuses all but a loop's first " + call +
				": its params differ, and its idempotency key does not",
			step:   "each pass has other params",
			advice: "add the item's ID to the key",
		}
	case payment.OtherEndpoint:
		return wording{
			message: "Stripe refuses " + call + ": its idempotency key has been sent to " + other,
			step:    reuse.Name + " sends the key first",
			advice:  "give each step's key a suffix of its own, since one account's endpoints share their keys",
		}
	case payment.ChangingParams:
		return wording{
			message: "Stripe refuses a repeat of " + call + ": its key stays, but its params hold " + other,
			step:    reuse.Name + " is new on each repeat",
			advice:  "make that value once for the payment, or leave it out of the params",
		}
	}
	return wording{
		message: "Stripe refuses or swallows every " + call + " after the first: its idempotency key is a constant",
		step:    "the key is a constant",
		advice:  "make the key from " + rule.PaidFor,
	}
}

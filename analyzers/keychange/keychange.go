// Package keychange defines the rule that reports a change to the formula of an
// idempotency key. It needs a base revision, so it has no Analyzer.
// README.md, beside this file, is its manual.
package keychange

import (
	_ "embed"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/compare"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

//go:embed README.md
var page string

// Rule is how the suite gets at the rule. Other programs have no use for it.
func Rule() compare.Rule {
	return compare.Rule{Rule: rule.Rule{Name: "keychange", Page: page}, Judge: judge}
}

// A key is a formula as it is sent to one endpoint.
type key struct{ endpoint, formula string }

func keyOf(flow *payment.Flow) key { return key{flow.Call.Endpoint, flow.Key.Formula} }

func judge(c *compare.Comparison) []compare.Verdict {
	// A flow that keeps the old formula counts too: it may resend what the changed one began.
	unclaimed := map[key]*payment.Flow{}
	for _, m := range c.Matches {
		for _, flow := range []*payment.Flow{m.Old, m.New} {
			if m.Kind == compare.Continued && !flow.Claimed && unclaimed[keyOf(flow)] == nil {
				unclaimed[keyOf(flow)] = m.New
			}
		}
	}
	var verdicts []compare.Verdict
	for _, m := range c.Matches {
		if m.KeyChange() == compare.SameKey {
			continue
		}
		resender := m.New
		if m.Old.Claimed && m.New.Claimed && !m.ClaimChanged() {
			resender = unclaimed[keyOf(m.Old)]
		}
		verdicts = append(verdicts, verdict(c, m, resender))
	}
	return verdicts
}

// verdict reports a changed key. The resender is a flow that no claim keeps from
// sending a payment again, or nil.
func verdict(c *compare.Comparison, m compare.Match, resender *payment.Flow) compare.Verdict {
	flow := m.New
	says := func(text string) string { return rule.Fit(flow.Trigger.Name+text, "this flow"+text) }
	f := finding.Finding{
		Severity: finding.Warning,
		Position: c.Causes.Key(m.Old, flow),
		Message:  says(" has a new key formula: its claim stops a resend, but not one by hand"),
		Details: []finding.Detail{
			{Label: "trigger", Text: flow.Trigger.Name, Position: flow.Trigger.Position},
			{Label: "key", Text: compare.KeyShift(m)},
		},
		Advice: "check that no payment is pending at the deploy",
		Trace:  flow.Route,
	}
	if resender != nil {
		f.Message = says(" has a new key formula: a payment in flight during the deploy is sent under two keys")
		f.Advice = "keep the old formula for payments that have begun, as by storing each key with its payment"
		claim := "none stops a resend (" + resender.Trigger.Name + ")"
		if m.ClaimChanged() {
			claim = "it is taken on a new value too, so the rows that are there stop nothing"
			f.Advice = "keep the value that the claim is taken on, or migrate its rows in the same deploy"
		}
		f.Details = append(f.Details, finding.Detail{Label: "claim", Text: claim})
		switch {
		case m.KeyChange() == compare.ExtraKey:
			f.Message = says(" has a second key formula: a payment in flight that moves to it is sent under two keys")
			f.Advice = "check that a payment which has begun keeps its formula"
		case flow.Call.Caveat == "":
			f.Severity = finding.Error
		}
	}
	return compare.Verdict{Finding: f, Flow: flow}
}

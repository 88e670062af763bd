// Package missingkey defines an Analyzer that reports payments that have no
// idempotency key, and keys that are lost before they are sent.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package missingkey

import (
	_ "embed"
	"slices"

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
func Rule() rule.Rule { return rule.Rule{Name: "missingkey", Page: page, Check: check} }

func check(flow *payment.Flow, settings rule.Settings) []finding.Finding {
	missing := flow.Key.Missing
	if missing == nil || !flow.Call.Payment {
		return nil
	}
	var sites []payment.Site
	if missing.At != flow.Call.Position {
		sites = append(sites, missing.Caller)
	}
	return []finding.Finding{{
		Severity:     rule.Severity(flow, paysTwice(flow, settings)),
		Position:     missing.At,
		Message:      message(flow),
		Details:      rule.Facts(flow),
		Advice:       advice(missing),
		Trace:        rule.Lead(flow, missing.At),
		Fingerprints: rule.Fingerprints(flow, sites...),
		Repair:       missing.Repair,
	}}
}

// paysTwice reports whether the lack of a key is an error: it was meant and lost, or
// something runs the call again and nothing else stops that.
func paysTwice(flow *payment.Flow, settings rule.Settings) bool {
	repeats := len(flow.Scopes) > 0 || settings.RequireKey
	return flow.Key.Missing.Loss != payment.NeverSet || repeats && !flow.Repeat.Holds
}

func message(flow *payment.Flow) string {
	missing := flow.Key.Missing
	call := rule.Callee(flow, missing.At)
	if missing.Loss != payment.NeverSet {
		lost := "the idempotency key never reaches " + call + ": " + rule.DescribeLoss(missing.Loss)
		return rule.Fit(rule.CiteFrom(missing.At, lost, missing.Cause.Position), lost)
	}

	cause := ": " + call + " has no idempotency key"
	if missing.At != flow.Call.Position {
		cause = ": this call gives " + call + " no idempotency key"
	}
	if flow.Repeat.Holds {
		return rule.Residue(flow) + cause
	}
	// A scope whose repeats are stopped is not the one that pays again.
	var open *payment.Scope
	if i := slices.IndexFunc(flow.Scopes, func(s payment.Scope) bool { return !s.Checked }); i >= 0 {
		open = &flow.Scopes[i]
	}
	harm, briefly := rule.Harm(flow, open)
	return rule.Fit(harm+cause, briefly+cause)
}

func advice(missing *payment.Missing) string {
	switch missing.Loss {
	case payment.SetAfter:
		return "set the key before the call"
	case payment.SetElsewhere:
		return "set the key on the params that this call sends"
	case payment.Erased:
		return "set the key after Params is assigned, or assign its fields one by one"
	case payment.InMetadata:
		return "pass that value to SetIdempotencyKey"
	}
	if missing.Caller.File != "" {
		return "pass a key made from " + rule.PaidFor
	}
	return "set a key made from " + rule.PaidFor
}

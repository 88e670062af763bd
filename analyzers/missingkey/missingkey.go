// Package missingkey defines an Analyzer that reports payments that can run
// again with no idempotency key, and keys that are lost before they are sent.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package missingkey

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
func Rule() rule.Rule { return rule.Rule{Name: "missingkey", Page: page, Check: check} }

func check(path *payment.Flow, settings rule.Settings) []finding.Finding {
	missing := path.Key.Missing
	if missing == nil || !path.Call.Payment {
		return nil
	}
	call, sites := path.Call.Name, []payment.Site(nil)
	if missing.At != path.Call.Position {
		call, sites = rule.Cite(call, path.Call.Position), []payment.Site{missing.Caller}
	}
	return []finding.Finding{{
		Severity:     rule.Severity(path, paysTwice(path, settings)),
		Position:     missing.At,
		Message:      call + " is sent with no idempotency key" + explain(path),
		Trace:        rule.Lead(path, missing.At),
		Fingerprints: rule.Fingerprints(path, sites...),
		Repair:       missing.Repair,
	}}
}

// paysTwice reports whether the lack of a key is an error: it was meant and lost, or
// something runs the call again and nothing else stops that.
func paysTwice(path *payment.Flow, settings rule.Settings) bool {
	repeats := len(path.Scopes) > 0 || settings.RequireKey
	return path.Key.Missing.Loss != payment.NeverSet || repeats && !path.Repeat.Holds
}

func explain(path *payment.Flow) string {
	cause := rule.Place(path.Key.Missing.Cause.Position)
	switch path.Key.Missing.Loss {
	case payment.SetAfter:
		return ": the key is set only after the call (" + cause + "); set it before"
	case payment.SetElsewhere:
		return ": the key is set on other params (" + cause + "); set it on those that this call sends"
	case payment.Erased:
		return ": assigning Params (" + cause + ") erases it; assign the fields one by one, or set the key last"
	case payment.InMetadata:
		return ": Stripe does not deduplicate by metadata (" + cause + "); pass it to SetIdempotencyKey"
	case payment.EmptyString:
		return ": the key is the empty string (" + cause + "); give it one derived from what is being paid for"
	}
	const fix = "; set one derived from what is being paid for"
	switch {
	case path.Claimed:
		return ": its claim stops repeats, but a payment that is left pending cannot be sent again safely" + fix
	case path.Repeat.Holds:
		return ": a repeat is stopped, but a payment that is left pending cannot be sent again safely" + fix
	case len(path.Scopes) > 0:
		scope := path.Scopes[0]
		return ", so it can pay again on every " + rule.Cite(rule.Repeat(scope.Kind), scope.Position) + fix
	}
	return ", so it pays again if anything runs it again" + fix
}

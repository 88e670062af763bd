// Package spendcap defines an Analyzer that reports payments that can bypass
// a spend-cap proxy. It is off by default.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package spendcap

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
func Rule() rule.Rule { return rule.Rule{Name: "spendcap", Page: page, OptIn: true, Check: check} }

func check(flow *payment.Flow, settings rule.Settings) []finding.Finding {
	if !flow.Call.Payment {
		return nil
	}
	isLiteral := func(s payment.Secret) bool { return s.Variable == "" }
	var found []finding.Finding
	report := func(site payment.Site, cause, advice string) {
		found = append(found, finding.Finding{
			Severity:     finding.Warning,
			Position:     site.Position,
			Message:      rule.Callee(flow, site.Position) + " can spend past the cap: " + cause,
			Advice:       advice,
			Trace:        []finding.Step{{Position: site.Position, Note: cause}, flow.Route[len(flow.Route)-1]},
			Fingerprints: []finding.Fingerprint{rule.Fingerprint(flow, site)},
			Secret:       slices.ContainsFunc(flow.Client.Secrets, isLiteral),
		})
	}
	for _, secret := range flow.Client.Secrets {
		if isLiteral(secret) {
			report(secret.Site, "its API key is written in the source",
				"revoke the key, and read a restricted one from the environment")
		} else if slices.Contains(settings.UnrestrictedKeys, secret.Variable) {
			report(secret.Site, "it uses the unrestricted API key in "+secret.Variable, "use the restricted key")
		}
	}
	if backend := flow.Client.DefaultBackend; backend != nil {
		report(*backend, "it goes straight to Stripe", "give its client a backend with the proxy's URL")
	}
	return found
}

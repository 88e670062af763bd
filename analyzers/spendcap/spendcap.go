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

func check(path *payment.Flow, settings rule.Settings) []finding.Finding {
	var found []finding.Finding
	call := rule.Cite(path.Call.Name, path.Call.Position)
	report := func(site payment.Site, message, note string) {
		found = append(found, finding.Finding{
			Severity:     finding.Warning,
			Position:     site.Position,
			Message:      call + message,
			Trace:        []finding.Step{{Position: site.Position, Note: note}, path.Route[len(path.Route)-1]},
			Fingerprints: []finding.Fingerprint{rule.Fingerprint(path, site)},
			Secret:       slices.ContainsFunc(path.Client.Secrets, func(s payment.Secret) bool { return s.Variable == "" }),
		})
	}
	for _, secret := range path.Client.Secrets {
		if secret.Variable == "" {
			report(secret.Site, " uses an API key that is written in the source; revoke it, and read a restricted one from the environment",
				"the API key is a literal")
		} else if slices.Contains(settings.UnrestrictedKeys, secret.Variable) {
			report(secret.Site, " uses the unrestricted API key in "+secret.Variable+", which can spend past the cap; use the restricted one",
				"the API key is read from "+secret.Variable)
		}
	}
	if backend := path.Client.DefaultBackend; backend != nil {
		report(*backend, " goes straight to Stripe, past the spend cap; give its client a backend with the proxy's URL",
			"the backend is Stripe's default one")
	}
	return found
}

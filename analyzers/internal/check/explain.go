package check

import (
	"fmt"
	"path/filepath"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// Judge returns what a rule finds on one flow, whether or not a check reports it.
func (k *Checker) Judge(r rule.Rule, flow *payment.Flow) []finding.Finding {
	found := rule.Findings(k.onEditableLines(r), []*payment.Flow{flow}, settingsOf(k.config))
	for i, f := range found {
		found[i].Severity = config.SeverityOf(k.config, f.Rule, f.Severity)
	}
	return found
}

// Hides says why a check does not report one of r's findings, or returns "" if it does.
func (k *Checker) Hides(r rule.Rule, f finding.Finding) string {
	switch {
	case !config.Enabled(k.config, r):
		return "the rule is turned off"
	case !config.Reports(k.config, f.Severity):
		return "min-severity is error"
	case config.Excluded(k.config, f.File):
		return "the configuration excludes its file"
	}
	for _, at := range []finding.Position{f.Position, f.Call()} {
		for _, d := range k.ignores[at.File] {
			if d.Ignores(r.Name, at) {
				return fmt.Sprintf("%s:%d says //chargeonce:%s", filepath.Base(d.File), d.Line, d.Text)
			}
		}
	}
	return ""
}

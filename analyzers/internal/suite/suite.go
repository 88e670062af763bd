// Package suite lists the rules.
package suite

import (
	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/consumerclaim"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/compare"
	"github.com/chargeonce/chargeonce/analyzers/internal/driver"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
	"github.com/chargeonce/chargeonce/analyzers/keychange"
	"github.com/chargeonce/chargeonce/analyzers/keyreuse"
	"github.com/chargeonce/chargeonce/analyzers/missingkey"
	"github.com/chargeonce/chargeonce/analyzers/retryclaim"
	"github.com/chargeonce/chargeonce/analyzers/retrydecline"
	"github.com/chargeonce/chargeonce/analyzers/spendcap"
	"github.com/chargeonce/chargeonce/analyzers/stablekey"
	"github.com/chargeonce/chargeonce/analyzers/tickerlock"
	"github.com/chargeonce/chargeonce/analyzers/txclaim"
	"github.com/chargeonce/chargeonce/analyzers/weakened"
)

type member struct {
	rule     rule.Rule
	analyzer *analysis.Analyzer
}

func members() []member {
	return []member{
		{stablekey.Rule(), stablekey.Analyzer},
		{missingkey.Rule(), missingkey.Analyzer},
		{retryclaim.Rule(), retryclaim.Analyzer},
		{consumerclaim.Rule(), consumerclaim.Analyzer},
		{txclaim.Rule(), txclaim.Analyzer},
		{tickerlock.Rule(), tickerlock.Analyzer},
		{keyreuse.Rule(), keyreuse.Analyzer},
		{spendcap.Rule(), spendcap.Analyzer},
		{retrydecline.Rule(), retrydecline.Analyzer},
	}
}

// Rules returns the rules that judge one tree, in the order of the manual.
func Rules() []rule.Rule {
	var rules []rule.Rule
	for _, m := range members() {
		rules = append(rules, m.rule)
	}
	return rules
}

// ChangeRules returns the rules that compare a change with its base. Only the
// command runs them.
func ChangeRules() []compare.Rule { return []compare.Rule{weakened.Rule(), keychange.Rule()} }

// All describes the rules of both kinds. Those of ChangeRules have no Check.
func All() []rule.Rule {
	rules := Rules()
	for _, r := range ChangeRules() {
		rules = append(rules, r.Rule)
	}
	return rules
}

// Analyzers returns an analyzer for every rule and one for notices, all on the
// given engine. Those of rules that its configuration leaves off do nothing.
func Analyzers(shared *analysis.Analyzer) []*analysis.Analyzer {
	var all []*analysis.Analyzer
	for _, m := range members() {
		all = append(all, driver.Member(shared, m.rule, m.analyzer))
	}
	return append(all, driver.Notices(shared))
}

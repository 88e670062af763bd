package suite

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

func TestRulesAreNamedAlikeEverywhere(t *testing.T) {
	var names []string
	var own []*analysis.Analyzer
	for _, m := range members() {
		if m.analyzer.Name != m.rule.Name {
			t.Errorf("the analyzer of %s is called %s", m.rule.Name, m.analyzer.Name)
		}
		names, own = append(names, m.rule.Name), append(own, m.analyzer)
	}
	for _, r := range ChangeRules() {
		names = append(names, r.Name)
	}
	if !slices.Equal(names, rule.Names()) {
		t.Errorf("the suite has %v, but rule.Names has %v", names, rule.Names())
	}
	if err := analysis.Validate(own); err != nil {
		t.Errorf("the rules' own analyzers cannot run together: %v", err)
	}
}

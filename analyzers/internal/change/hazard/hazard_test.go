package hazard

import (
	"slices"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

func TestListCountsEachWayOnce(t *testing.T) {
	origin := func(trigger string, chains uint64, severity finding.Severity) finding.Origin {
		return finding.Origin{Trigger: trigger, Ways: 1, Chains: chains, Severity: severity}
	}
	origins := []finding.Origin{
		origin("a", 1, finding.Warning), origin("a", 1, finding.Error), origin("a", 2, finding.Warning),
		origin("b", 1, finding.Warning),
	}
	var got []finding.Origin
	for _, h := range List([]finding.Finding{{Fingerprints: []finding.Fingerprint{{ID: "x", Origins: origins}}}}) {
		got = append(got, h.Origin)
	}
	if want := origins[1:]; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

package rule

import (
	"strconv"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

func TestCrowdedLineKeepsEveryFingerprint(t *testing.T) {
	for _, calls := range []int{maxOnLine, maxOnLine + 5} {
		var all []finding.Finding
		for i := range calls {
			all = append(all, finding.Finding{
				Message:      strconv.Itoa(i),
				Trace:        []finding.Step{{Position: finding.Position{Line: i}}},
				Fingerprints: []finding.Fingerprint{{ID: strconv.Itoa(i)}},
			})
		}
		merged, prints := Merge(all), 0
		for _, f := range merged {
			prints += len(f.Fingerprints)
		}
		counted := len(merged[len(merged)-1].Details) > 0
		if len(merged) != maxOnLine || prints != calls || counted != (calls > maxOnLine) {
			t.Errorf("%d calls: got %d findings, %d fingerprints and a count: %t", calls, len(merged), prints, counted)
		}
	}
}

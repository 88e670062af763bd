package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

// TestNearMisses checks that a finding says why what looks like a guard is none,
// and that it blames nothing which was not meant for its payment.
func TestNearMisses(t *testing.T) {
	var report struct {
		Findings []struct {
			File    string
			Details []struct{ Label, Text string }
		}
	}
	if err := json.Unmarshal(output(t, filepath.Join(root, "testdata", "cases"), tool(), "-format=json"),
		&report); err != nil {
		t.Fatal(err)
	}
	said := map[string]string{}
	for _, f := range report.Findings {
		for _, detail := range f.Details {
			if detail.Label == "guard" {
				said[caseOf(f.File)] += detail.Text + "\n"
			}
		}
	}

	for name, why := range map[string]string{
		"claims/atstartup":          "runs before the consumer starts",
		"claims/enumwrongcase":      "is tested the wrong way round",
		"claims/featureflag":        "is on only some of the paths to the call",
		"claims/gormrandomcolumn":   "is taken on a value from uuid.NewString",
		"claims/gormupsert":         "is an upsert",
		"claims/namedignored":       "has its outcome dropped",
		"claims/namedread":          "only reads",
		"claims/setnxdeleted":       "is deleted when the work ends",
		"claims/syncmap":            "holds within one process only",
		"consumers/claimafter":      "comes after the call",
		"locks/outlived":            "is released while the goroutine that pays is still running",
		"locks/releasedbyhelper":    "is released or rolled back before the call",
		"locks/rowlockended":        "ends with its transaction",
		"locks/xactlockalone":       "ends with its statement",
		"transactions/contextclaim": "a rollback erases it",
	} {
		if !strings.Contains(said[name], why) {
			t.Errorf("%s: got %q, want a guard that %s", name, said[name], why)
		}
	}
	for _, name := range []string{"claims/auditinsert", "wiring/chainwithout"} {
		if said[name] != "" {
			t.Errorf("%s blames what is no guard of its payment: %s", name, said[name])
		}
	}
}

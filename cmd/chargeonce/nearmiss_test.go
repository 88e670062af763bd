package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestNearMisses checks that a finding says why what looks like a guard is none.
func TestNearMisses(t *testing.T) {
	found := fromCommand(t, filepath.Join(root, "testdata", "cases"))
	for name, why := range map[string]string{
		"claims/atstartup":          "runs before the consumer starts",
		"claims/auditinsert":        "does not tell a duplicate from other errors",
		"claims/enumwrongcase":      "its outcome is tested the wrong way round",
		"claims/featureflag":        "is on only some of the paths to the call",
		"claims/gormrandomcolumn":   "is taken on a value from uuid.NewString",
		"claims/gormupsert":         "is an upsert",
		"claims/namedignored":       "its outcome is dropped",
		"claims/namedread":          "only reads",
		"claims/setnxdeleted":       "is deleted when the work ends",
		"claims/syncmap":            "holds within one process only",
		"locks/outlived":            "is released while the goroutine that pays is still running",
		"locks/releasedbyhelper":    "is released or rolled back before the call",
		"locks/rowlockended":        "ends with its transaction",
		"locks/xactlockalone":       "ends with its statement",
		"transactions/contextclaim": "a rollback erases it",
		"wiring/chainwithout":       "comes after the call",
	} {
		if !slices.ContainsFunc(found, func(r result) bool { return caseOf(r.File) == name && strings.Contains(r.Message, why) }) {
			t.Errorf("no finding in %s says %q", name, why)
		}
	}
}

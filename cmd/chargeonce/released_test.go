package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// recordedEntry matches a line of a baseline, and captures its rule, its
// severity and the case that holds its Stripe call, which the subject names last.
var recordedEntry = regexp.MustCompile(`(?m)^(\w+) (error|warning) .* cases\.test/(\w+/\w+)[:/]\S+$`)

// TestReleasedBaseline checks that an upgrade does not fail a team's build over
// findings that they have accepted. The first release wrote released.baseline,
// and nothing may write it again.
//
// Its fingerprints are made from symbols, so the lines of those cases may move,
// but their packages, functions and calls must keep their names.
func TestReleasedBaseline(t *testing.T) {
	dir := filepath.Join(root, "testdata", "cases")
	const file = "released.baseline"

	// Findings are paired with entries by rule and case, since fingerprints are what is being tested.
	type hazard struct{ rule, folder string }
	worst := map[hazard]string{}
	for _, entry := range recordedEntry.FindAllStringSubmatch(readFile(t, filepath.Join(dir, file)), -1) {
		h := hazard{rule: entry[1], folder: entry[3]}
		if _, err := os.Stat(filepath.Join(dir, h.folder)); err != nil {
			t.Errorf("a recorded case is gone: %v", err)
		}
		if worst[h] != "error" {
			worst[h] = entry[2]
		}
	}

	fresh := map[result]bool{}
	for _, r := range fromCommand(t, dir, "-baseline", file) {
		fresh[r] = true
	}
	excused := 0
	for _, r := range fromCommand(t, dir) {
		was := worst[hazard{r.Rule, caseOf(r.File)}]
		switch accepted := was == "error" || was == r.Severity; {
		case accepted && fresh[r]:
			t.Errorf("recorded, but no longer excused: %s", r)
		case accepted:
			excused++
		case !fresh[r]:
			t.Errorf("new or more severe, but excused: %s", r)
		}
	}
	if excused == 0 {
		t.Errorf("%s excuses nothing", file)
	}
}

package robustness

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/source/sourcetest"
)

// A limit is one of the analysis's caps, with a program that grows past it.
type limit struct {
	name           string // of its constant, or of the search that has only the budget for a cap
	within, beyond int    // a size on each side of it
	// program has the size in place of SIZE. What stands between « and » is repeated
	// that often, as by repeat, and a probe's code takes the place of PROBE.
	program string
	probes  []probe
}

// A probe makes the program of a limit safe or unsafe.
type probe struct {
	code string
	want verdict
	past fate
}

// A fate is what becomes of a verdict beyond a cap.
type fate string

const (
	kept    fate = "the same verdict"
	doubted fate = "a warning that says what is unknown"
)

var repeated = regexp.MustCompile(`(?s)«.*?»`)

func (l limit) text(size int, p probe) string {
	text := strings.ReplaceAll(l.program, "PROBE", p.code)
	text = repeated.ReplaceAllStringFunc(text, func(part string) string {
		return repeat(size, strings.Trim(part, "«»"))
	})
	return strings.ReplaceAll(text, "SIZE", fmt.Sprint(size))
}

// TestCaps checks both sides of each cap: within it the verdict is exact, and beyond
// it the verdict is kept or is an explicit unknown. It is never silence, nor an error
// that the code does not earn.
func TestCaps(t *testing.T) {
	for _, l := range slices.Concat(valueLimits(), textLimits(), wiringLimits(), guardLimits()) {
		t.Run(l.name, func(t *testing.T) {
			for _, p := range l.probes {
				for size, want := range map[int]fate{l.within: kept, l.beyond: p.past} {
					if got := fateOf(t, l.text(size, p), p.want); got != want {
						t.Errorf("size %d with %q: got %s, want %s", size, p.code, got, want)
					}
				}
			}
		})
	}
}

func fateOf(t *testing.T, text string, want verdict) fate {
	t.Helper()
	result := judge(t, sourcetest.Digests(t, text))
	got, unknown := verdictOf(result.findings), slices.ContainsFunc(result.flows, restsOnUnknown)
	switch {
	case len(result.problems) > 0:
		return fate(fmt.Sprint("the problems ", result.problems))
	case got == want && (!unknown || strings.Contains(string(got), "error")):
		return kept
	case unknown && got != "" && !got.hasErrorBeyond(want):
		return doubted
	}
	return fate(fmt.Sprintf("%q for %q (unknown: %t)", got, want, unknown))
}

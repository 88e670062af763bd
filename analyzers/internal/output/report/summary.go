package report

import (
	"fmt"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// Summary returns one line that counts the payment calls seen as well as the
// findings, so that a clean run can be told from a blind one.
func (r *Report) Summary() string {
	if !r.UsesStripe && len(r.Findings) == 0 && len(r.Problems) == 0 {
		return "Nothing to check: this module does not use stripe-go."
	}

	var counts []string
	for _, s := range []finding.Severity{finding.Error, finding.Warning} {
		if n := r.Count(s); n > 0 {
			counts = append(counts, Plural(n, s.String()))
		}
	}
	if len(counts) == 0 {
		counts = append(counts, "No findings")
	}
	if r.Known > 0 {
		counts = append(counts, fmt.Sprintf("%d already known", r.Known))
	}
	if r.Suppressed > 0 {
		counts = append(counts, fmt.Sprintf("%d suppressed", r.Suppressed))
	}
	if r.Excluded > 0 {
		counts = append(counts, fmt.Sprintf("%d excluded", r.Excluded))
	}

	line := fmt.Sprintf("%s. Checked %s in %s.", strings.Join(counts, ", "), Plural(r.Calls, "payment call"),
		Plural(r.Packages, "package"))
	if len(r.Problems) > 0 {
		line += " The analysis is incomplete."
	}
	return line
}

// Plural counts a noun whose plural is regular.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

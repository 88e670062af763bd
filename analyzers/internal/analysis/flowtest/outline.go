package flowtest

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// Each returns what describe says of the flows of text, sorted, without repeats
// and joined by semicolons.
func Each(tb testing.TB, text string, describe func(*payment.Flow) string) string {
	tb.Helper()
	var all []string
	for _, f := range Flows(tb, text) {
		all = append(all, describe(f))
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), "; ")
}

// Scopes spells a flow's scopes, outermost first, as in "consumer, retry" or "none".
func Scopes(f *payment.Flow) string {
	var kinds []string
	for _, s := range f.Scopes {
		kinds = append(kinds, s.Kind.String())
	}
	return list(kinds)
}

// Defences spells a flow's defences, as in "lock, assumed claim" or "none".
func Defences(f *payment.Flow) string {
	var kinds []string
	for _, d := range f.Defences {
		kinds = append(kinds, strings.TrimPrefix(d.Evidence.String()+" "+d.Kind.String(), "seen "))
	}
	return list(kinds)
}

// Key spells the verdict on a flow's key: "missing", the kinds of its unstable or
// fragile ingredients, "unknown" or "stable".
func Key(f *payment.Flow) string {
	var kinds []string
	for _, i := range f.Key.Ingredients {
		kinds = append(kinds, i.Kind.String())
	}
	switch slices.Sort(kinds); {
	case f.Key.Missing != nil:
		return "missing"
	case len(kinds) > 0:
		return list(slices.Compact(kinds))
	case f.Key.Stable():
		return "stable"
	}
	return "unknown"
}

func list(words []string) string { return cmp.Or(strings.Join(words, ", "), "none") }

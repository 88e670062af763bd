// Package baseline tells new findings from those that a team already knows.
//
// The known ones come from a file or from an earlier revision:
//
//	err := baseline.Of(findings).Write(name)     // -write-baseline
//	known, err := baseline.Read(name)            // -baseline
//	known := baseline.Of(base.Findings)          // -new-from-rev
//	fresh, stale := known.Compare(findings)
package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Baseline lists known hazards. An entry excuses one occurrence of its
// fingerprint, so a copy of a known hazard is new.
type Baseline []Entry

// An Entry is one fingerprint of a known finding.
type Entry struct {
	Rule string
	finding.Fingerprint
	Line int // in the file it was read from, or zero
}

// Of returns the baseline under which none of the findings is new. Its order
// depends on no position, so moving code leaves the file alone.
func Of(findings []finding.Finding) Baseline {
	var b Baseline
	for _, f := range findings {
		for _, fp := range f.Fingerprints {
			fp.Subject = strings.TrimPrefix(fp.Subject, f.Rule+" | ") // the entry names the rule
			b = append(b, Entry{Rule: f.Rule, Fingerprint: fp})
		}
	}
	slices.SortFunc(b, func(x, y Entry) int {
		return cmp.Or(
			cmp.Compare(x.Rule, y.Rule),
			cmp.Compare(x.Subject, y.Subject),
			cmp.Compare(x.ID, y.ID),
			cmp.Compare(y.Severity, x.Severity),
		)
	})
	return b
}

// Compare returns the findings that are new, and the entries that match
// nothing, each in its given order. A finding is new if any of its
// fingerprints is unknown or has become more severe, or if it has none.
//
// Stale entries mean something only if the findings are of all the packages
// and rules that the baseline was made from.
func (b Baseline) Compare(findings []finding.Finding) (fresh []finding.Finding, stale []Entry) {
	type hazard struct{ rule, id string }
	entries := make(map[hazard][]int) // indexes into b
	for i, e := range b {
		h := hazard{e.Rule, e.ID}
		entries[h] = append(entries[h], i)
	}
	claimed := make([]bool, len(b))
	claim := func(h hazard, severity finding.Severity) bool {
		for _, i := range entries[h] {
			if !claimed[i] && b[i].Severity == severity {
				claimed[i] = true
				return true
			}
		}
		return false
	}

	// Equal severities pair off first, or a warning could use up the entry
	// that its twin, an error, needs.
	changed := make([][]finding.Fingerprint, len(findings))
	for i, f := range findings {
		for _, fp := range f.Fingerprints {
			if !claim(hazard{f.Rule, fp.ID}, fp.Severity) {
				changed[i] = append(changed[i], fp)
			}
		}
	}
	for i, f := range findings {
		isNew := len(f.Fingerprints) == 0
		for _, fp := range changed[i] {
			h := hazard{f.Rule, fp.ID}
			if !claim(h, finding.Error) {
				claim(h, finding.Warning) // a hazard that got worse is not gone
				isNew = true
			}
		}
		if isNew {
			fresh = append(fresh, f)
		}
	}

	for i, e := range b {
		if !claimed[i] {
			stale = append(stale, e)
		}
	}
	return fresh, stale
}

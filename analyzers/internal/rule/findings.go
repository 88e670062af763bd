package rule

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// Findings returns what r reports on paths, in a fixed order. Findings at one
// position are merged if they are about the same Stripe call or say the same,
// and the worst path speaks for the rest.
func Findings(r Rule, paths []*payment.Flow, settings Settings) []finding.Finding {
	var all []finding.Finding
	for _, path := range paths {
		for _, f := range r.Check(path, settings) {
			f.Rule = r.Name
			for i := range f.Fingerprints {
				fp := &f.Fingerprints[i]
				fp.Subject, fp.Severity = r.Name+" | "+fp.Subject, f.Severity
				sum := sha256.Sum256([]byte(fp.Subject))
				fp.ID = hex.EncodeToString(sum[:10])
			}
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(b.Severity, a.Severity), cmp.Compare(len(a.Trace), len(b.Trace)))
	})
	all = merge(all, func(f finding.Finding) finding.Position { return f.Trace[len(f.Trace)-1].Position })
	all = merge(all, func(f finding.Finding) string { return f.Message })
	for i := range all {
		prints := all[i].Fingerprints
		slices.SortFunc(prints, func(a, b finding.Fingerprint) int {
			return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(b.Severity, a.Severity))
		})
		all[i].Fingerprints = slices.CompactFunc(prints, func(a, b finding.Fingerprint) bool { return a.ID == b.ID })
	}
	return all
}

func merge[K comparable](all []finding.Finding, keyOf func(finding.Finding) K) []finding.Finding {
	type group struct {
		finding.Position
		key K
	}
	var merged []finding.Finding
	index := map[group]int{}
	for _, f := range all {
		g := group{f.Position, keyOf(f)}
		i, ok := index[g]
		if !ok {
			index[g] = len(merged)
			merged = append(merged, f)
			continue
		}
		first := &merged[i]
		first.Fingerprints = append(first.Fingerprints, f.Fingerprints...)
		first.Secret = first.Secret || f.Secret
		if f.Severity == first.Severity && (f.Repair == nil || first.Repair == nil || *f.Repair != *first.Repair) {
			first.Repair = nil // it would not mend every path
		}
	}
	return merged
}

// Fingerprint names a hazard by the sites that make it up, ending with its call.
func Fingerprint(path *payment.Flow, sites ...payment.Site) finding.Fingerprint {
	var ids []string
	for _, site := range append(sites, path.Call.Site) {
		ids = append(ids, site.ID)
	}
	return finding.Fingerprint{Subject: strings.Join(ids, " | ")}
}

// Fingerprints is Fingerprint once for each scope of the path, so that a new
// scope around an old hazard is a new hazard.
func Fingerprints(path *payment.Flow, sites ...payment.Site) []finding.Fingerprint {
	if len(path.Scopes) == 0 {
		return []finding.Fingerprint{Fingerprint(path, sites...)}
	}
	var prints []finding.Fingerprint
	for _, scope := range path.Scopes {
		prints = append(prints, Fingerprint(path, slices.Concat([]payment.Site{scope.Site}, sites)...))
	}
	return prints
}

package rule

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// Findings returns what r reports on flows, in a fixed order. Findings at one
// position are merged if they are about the same Stripe call or say the same,
// and the worst flow speaks for the rest.
func Findings(r Rule, flows []*payment.Flow, settings Settings) []finding.Finding {
	var all []finding.Finding
	for _, flow := range flows {
		for _, f := range r.Check(flow, settings) {
			all = append(all, Attribute(f, r.Name, flow))
		}
	}
	return Merge(all)
}

// Attribute completes a finding that a rule has made of a flow.
func Attribute(f finding.Finding, rule string, flow *payment.Flow) finding.Finding {
	f.Rule, f.Exposure = rule, exposure(flow)
	origins := []finding.Origin{{
		Trigger:  TriggerID(flow.Trigger),
		Call:     flow.Call.Position,
		Ways:     max(flow.Ways, 1),
		Chains:   flow.Chains,
		Severity: f.Severity,
	}}
	for i := range f.Fingerprints {
		fp := &f.Fingerprints[i]
		fp.Subject, fp.Severity, fp.Origins = rule+" | "+fp.Subject, f.Severity, origins
		sum := sha256.Sum256([]byte(fp.Subject))
		fp.ID = hex.EncodeToString(sum[:10])
	}
	return f
}

// exposure ranks flows, so that what protects one is never said of a worse one.
func exposure(flow *payment.Flow) int {
	rank := 0
	named := flow.Trigger.Address != "" // of two that are as exposed, a reader can find this one
	for _, isOpen := range []bool{
		!flow.Repeat.Holds, !flow.Race.Holds, !flow.Replay.Holds, len(flow.Scopes) > 0, named,
	} {
		if rank *= 2; isOpen {
			rank++
		}
	}
	return rank
}

// TriggerID names a trigger in the way that changes least.
func TriggerID(t payment.Trigger) string { return cmp.Or(t.Address, t.Func) }

// Merge sorts the attributed findings of one rule, and merges them as Findings does.
func Merge(all []finding.Finding) []finding.Finding {
	slices.SortStableFunc(all, func(a, b finding.Finding) int {
		return cmp.Or(a.Position.Compare(b.Position), cmp.Compare(b.Severity, a.Severity),
			cmp.Compare(b.Exposure, a.Exposure), cmp.Compare(len(a.Trace), len(b.Trace)))
	})
	all = merge(all, finding.Finding.Call)
	all = merge(all, func(f finding.Finding) string { return f.Message })
	all = mergeCrowds(all)
	for i := range all {
		all[i].Fingerprints = mergeFingerprints(all[i].Fingerprints)
	}
	return all
}

// maxOnLine is how many findings of one rule a position has. A dispatcher can lead
// to hundreds of calls, and one change there mends them all.
const maxOnLine = 32

// mergeCrowds lets the last finding that a position has room for speak for the rest,
// which are no more severe.
func mergeCrowds(sorted []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for len(sorted) > 0 {
		n := slices.IndexFunc(sorted, func(f finding.Finding) bool { return f.Position != sorted[0].Position })
		if n < 0 {
			n = len(sorted)
		}
		kept = append(kept, sorted[:min(n, maxOnLine)]...)
		if n > maxOnLine {
			last := &kept[len(kept)-1]
			for _, f := range sorted[maxOnLine:n] {
				last.Fingerprints = append(last.Fingerprints, f.Fingerprints...)
			}
			text := fmt.Sprintf("%d more from this line, whose flows chargeonce audit lists", n-maxOnLine)
			last.Details = append(slices.Clip(last.Details), finding.Detail{Label: finding.OthersLabel, Text: text})
		}
		sorted = sorted[n:]
	}
	return kept
}

// mergeFingerprints leaves one of each ID, with the worst severity and every origin.
func mergeFingerprints(prints []finding.Fingerprint) []finding.Fingerprint {
	var merged []finding.Fingerprint
	index := make(map[string]int, len(prints))
	for _, fp := range prints {
		i, ok := index[fp.ID]
		if !ok {
			index[fp.ID] = len(merged)
			fp.Origins = slices.Clip(fp.Origins) // a finding's fingerprints share them
			merged = append(merged, fp)
			continue
		}
		merged[i].Severity = max(merged[i].Severity, fp.Severity)
		merged[i].Origins = append(merged[i].Origins, fp.Origins...)
	}
	slices.SortFunc(merged, func(a, b finding.Fingerprint) int { return cmp.Compare(a.ID, b.ID) })
	return merged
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
		first.Details = withTriggersOf(f, first.Details)
		sameRepair := f.Repair != nil && first.Repair != nil && *f.Repair == *first.Repair
		if f.Severity == first.Severity && !sameRepair {
			first.Repair = nil // it would not mend every flow
		}
	}
	return merged
}

// withTriggersOf adds to details the triggers of a finding that they now speak
// for. Past a few, it points to the command that lists all.
func withTriggersOf(other finding.Finding, details []finding.Detail) []finding.Detail {
	namesTrigger := func(d finding.Detail) bool {
		return d.Label == finding.TriggerLabel || d.Label == finding.OthersLabel
	}
	for _, d := range other.Details {
		if !namesTrigger(d) {
			continue
		}
		listed := slices.DeleteFunc(slices.Clone(details), func(d finding.Detail) bool { return !namesTrigger(d) })
		isListed := func(old finding.Detail) bool { return old.Text == d.Text }
		if len(listed) > maxOfAKind+1 || slices.ContainsFunc(listed, isListed) {
			continue
		}
		if len(listed) == maxOfAKind+1 {
			d = finding.Detail{Text: "more flows, which chargeonce audit lists"}
		}
		d.Label = finding.OthersLabel
		details = append(slices.Clip(details), d)
	}
	return details
}

// Fingerprint names a hazard by the sites that make it up, ending with its call.
func Fingerprint(flow *payment.Flow, sites ...payment.Site) finding.Fingerprint {
	var ids []string
	for _, site := range append(sites, flow.Call.Site) {
		ids = append(ids, site.ID)
	}
	return finding.Fingerprint{Subject: strings.Join(ids, " | ")}
}

// Fingerprints is Fingerprint once for each scope of the flow, so that a new
// scope around an old hazard is a new hazard. Requests are left out: their routes
// are told apart as triggers.
func Fingerprints(flow *payment.Flow, sites ...payment.Site) []finding.Fingerprint {
	var prints []finding.Fingerprint
	for _, scope := range flow.Scopes {
		if scope.Kind != payment.Request {
			prints = append(prints, Fingerprint(flow, slices.Concat([]payment.Site{scope.Site}, sites)...))
		}
	}
	if len(prints) == 0 {
		return []finding.Fingerprint{Fingerprint(flow, sites...)}
	}
	return prints
}

// Package hazard takes findings apart into the units that a baseline or a base
// revision can excuse, and keeps the account of which are excused.
package hazard

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Hazard is one fingerprint of a finding on one flow. It counts once for each
// of its Ways, so a second way to a known hazard is new.
type Hazard struct {
	Rule, ID, Subject string
	finding.Origin

	Finding int              // an index into the list that it was taken from
	At      finding.Position // of that finding
}

// List returns the hazards of findings, those of one fingerprint side by side.
// A finding with no fingerprint has a hazard with no ID.
func List(findings []finding.Finding) []Hazard {
	var all []Hazard
	for i, f := range findings {
		prints := f.Fingerprints
		if len(prints) == 0 {
			prints = []finding.Fingerprint{{Severity: f.Severity}}
		}
		for _, fp := range prints {
			origins := distinct(fp.Origins)
			if len(origins) == 0 {
				origins = []finding.Origin{{Ways: 1, Severity: fp.Severity}}
			}
			for _, origin := range origins {
				all = append(all, Hazard{f.Rule, fp.ID, fp.Subject, origin, i, f.Position})
			}
		}
	}
	return all
}

// distinct leaves one of the origins that stand for the same ways, with their worst
// severity. How many contexts the analysis has for a way is no fact about the code.
func distinct(origins []finding.Origin) []finding.Origin {
	var kept []finding.Origin
	index := map[finding.Origin]int{}
	for _, o := range origins {
		key := finding.Origin{Trigger: o.Trigger, Call: o.Call, Chains: o.Chains}
		if i, ok := index[key]; ok && o.Chains != 0 {
			kept[i].Ways, kept[i].Severity = max(kept[i].Ways, o.Ways), max(kept[i].Severity, o.Severity)
			continue
		}
		index[key], kept = len(kept), append(kept, o)
	}
	return kept
}

// A Ledger sets the hazards that are found against those that are known.
type Ledger struct {
	known, found []Hazard

	Spare []int // for each known hazard, the ways that it can still excuse
	Owed  []int // for each found hazard, the ways that nothing has excused
}

// NewLedger returns a Ledger in which nothing is excused yet.
func NewLedger(known, found []Hazard) *Ledger {
	return &Ledger{known: known, found: found, Spare: ways(known), Owed: ways(found)}
}

func ways(hazards []Hazard) []int {
	counts := make([]int, len(hazards))
	for i, h := range hazards {
		counts[i] = h.Ways
	}
	return counts
}

// Settle lets each known hazard excuse found ones that have its key and are no
// more severe. Call it with the most exact keys first.
func Settle[K comparable](l *Ledger, knownKey, foundKey func(Hazard) K) {
	type account struct {
		key      K
		severity finding.Severity
	}
	accounts := map[account][]int{}
	for i, h := range l.known {
		if l.Spare[i] > 0 {
			a := account{knownKey(h), h.Severity}
			accounts[a] = append(accounts[a], i)
		}
	}
	draw := func(found int, a account) {
		open := accounts[a]
		for len(open) > 0 && l.Owed[found] > 0 {
			n := min(l.Spare[open[0]], l.Owed[found])
			l.Spare[open[0]] -= n
			l.Owed[found] -= n
			if l.Spare[open[0]] == 0 {
				open = open[1:]
				accounts[a] = open
			}
		}
	}
	// Equal severities pair off first, or a warning could use up what its twin,
	// an error, needs.
	for i, h := range l.found {
		if l.Owed[i] > 0 {
			draw(i, account{foundKey(h), h.Severity})
		}
	}
	for i, h := range l.found {
		if l.Owed[i] > 0 {
			draw(i, account{foundKey(h), finding.Error})
		}
	}
}

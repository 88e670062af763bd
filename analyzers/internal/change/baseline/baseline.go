// Package baseline tells new hazards from those that a team has recorded in a file.
//
//	err := baseline.Of(hazards).Write(name)     // -write-baseline
//	known, err := baseline.Read(name)           // -baseline
//	owed, stale := known.Compare(hazards)
package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/hazard"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Baseline lists known hazards.
type Baseline struct {
	Version int // of the format
	Entries []Entry
}

// An Entry excuses one fingerprint on so many ways from one trigger. In version
// 1 it has no trigger, and excuses one finding's fingerprint on every flow.
type Entry struct {
	Rule     string
	Severity finding.Severity
	ID       string
	Ways     int
	Trigger  string
	Subject  string // for people; it is compared only in version 1
	Line     int    // in the file it was read from, or zero
}

// Of returns the baseline under which none of the hazards is new. Its order
// depends on no position, so moving code leaves the file alone.
func Of(hazards []hazard.Hazard) Baseline {
	ways := map[Entry]int{}
	for _, h := range hazards {
		if h.ID != "" {
			subject := strings.TrimPrefix(h.Subject, h.Rule+" | ") // the entry names the rule
			ways[Entry{Rule: h.Rule, Severity: h.Severity, ID: h.ID, Trigger: h.Trigger, Subject: subject}] += h.Ways
		}
	}
	b := Baseline{Version: version}
	for e, n := range ways {
		e.Ways = n
		b.Entries = append(b.Entries, e)
	}
	slices.SortFunc(b.Entries, func(x, y Entry) int {
		return cmp.Or(
			cmp.Compare(x.Rule, y.Rule),
			cmp.Compare(x.Trigger, y.Trigger),
			cmp.Compare(x.Subject, y.Subject),
			cmp.Compare(x.ID, y.ID),
			cmp.Compare(y.Severity, x.Severity),
		)
	})
	return b
}

// Outdated reports whether b is in a format that excuses more than it recorded.
func (b Baseline) Outdated() bool { return b.Version == 1 }

// Compare returns, for each hazard, how many of its ways are new; and the
// entries that excuse more than there is, each with the ways that it has to spare.
//
// Stale entries mean something only if the hazards are of all the packages and
// rules that the baseline was made from.
func (b Baseline) Compare(hazards []hazard.Hazard) (owed []int, stale []Entry) {
	if !b.Outdated() {
		return b.compare(hazards)
	}
	units, unitOf := withoutFlows(hazards)
	owedByUnit, stale := b.compare(units)
	stale = b.excuseByCall(units, owedByUnit, stale)
	for i, h := range hazards {
		owed = append(owed, owedByUnit[unitOf[i]]*h.Ways)
	}
	return owed, stale
}

func (b Baseline) compare(hazards []hazard.Hazard) (owed []int, stale []Entry) {
	type identity struct{ rule, id, trigger string }
	identify := func(h hazard.Hazard) identity { return identity{h.Rule, h.ID, h.Trigger} }

	known := make([]hazard.Hazard, len(b.Entries))
	for i, e := range b.Entries {
		origin := finding.Origin{Trigger: e.Trigger, Ways: e.Ways, Severity: e.Severity}
		known[i] = hazard.Hazard{Rule: e.Rule, ID: e.ID, Origin: origin}
	}
	ledger := hazard.NewLedger(known, hazards)
	hazard.Settle(ledger, identify, identify)

	worse := map[identity]bool{} // a hazard that got worse is not gone
	for i, h := range hazards {
		if ledger.Owed[i] > 0 {
			worse[identify(h)] = true
		}
	}
	for i, e := range b.Entries {
		if e.Ways = ledger.Spare[i]; e.Ways > 0 && !worse[identify(known[i])] {
			stale = append(stale, e)
		}
	}
	return ledger.Owed, stale
}

// excuseByCall keeps a file of version 1 working where the analysis has since come
// to see the same code otherwise. An entry that matches nothing excuses a hazard of
// its rule on its Stripe call, whose scope may now have another name. And any entry
// excuses the ways to its call that are in no scope, which went unlisted beside it.
// It returns the entries that are still stale.
func (b Baseline) excuseByCall(units []hazard.Hazard, owed []int, stale []Entry) []Entry {
	for i, h := range units {
		if owed[i] == 0 {
			continue
		}
		sites := strings.TrimPrefix(h.Subject, h.Rule+" | ")
		call := sites[strings.LastIndex(sites, " ")+1:]
		endsIn := func(tail string) func(Entry) bool {
			return func(e Entry) bool {
				return e.Rule == h.Rule && e.Severity >= h.Severity && strings.HasSuffix(" "+e.Subject, tail)
			}
		}
		if j := slices.IndexFunc(stale, endsIn(" "+call)); j >= 0 {
			owed[i], stale = 0, slices.Delete(stale, j, j+1)
		} else if slices.ContainsFunc(b.Entries, endsIn(" | "+sites)) && !opensScope(sites) {
			owed[i] = 0
		}
	}
	return stale
}

// opensScope reports whether a subject starts with a scope, as in "retry shop:Pay>retry.Do#1 | ...".
func opensScope(subject string) bool {
	first, _, _ := strings.Cut(subject, " ")
	return !strings.Contains(first, ":")
}

// withoutFlows returns the hazards as version 1 counts them, one for each
// fingerprint of a finding, and the index there of each that was given.
func withoutFlows(hazards []hazard.Hazard) (units []hazard.Hazard, unitOf []int) {
	for i, h := range hazards {
		if i == 0 || h.Finding != hazards[i-1].Finding || h.ID != hazards[i-1].ID {
			once := finding.Origin{Ways: 1}
			units = append(units, hazard.Hazard{Rule: h.Rule, ID: h.ID, Subject: h.Subject, Origin: once})
		}
		last := len(units) - 1
		units[last].Severity = max(units[last].Severity, h.Severity)
		unitOf = append(unitOf, last)
	}
	return units, unitOf
}

// Beyond returns the entries of b that excuse more than an earlier baseline did.
// Rewriting a file of version 1 adds none.
func (b Baseline) Beyond(earlier Baseline) []Entry {
	identify := func(e Entry) Entry {
		if earlier.Outdated() {
			e.Trigger = ""
		}
		return Entry{Rule: e.Rule, ID: e.ID, Trigger: e.Trigger}
	}
	had := map[Entry]Entry{}
	for _, e := range earlier.Entries {
		sum := had[identify(e)]
		had[identify(e)] = Entry{Ways: sum.Ways + e.Ways, Severity: max(sum.Severity, e.Severity)}
	}
	return slices.DeleteFunc(slices.Clone(b.Entries), func(e Entry) bool {
		old := had[identify(e)]
		return e.Severity <= old.Severity && (e.Ways <= old.Ways || earlier.Outdated())
	})
}

package compare

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/change/hazard"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// Owed returns, for each of today's hazards, how many of its ways the base did not have.
//
// A group of flows is allowed as many hazards of a rule as it had. Which of them
// are the old ones is decided by their lines, and failing that by their fingerprints.
func (c *Comparison) Owed(old, current []hazard.Hazard) []int {
	type key struct {
		group *group // of the working tree
		rule  string
		at    finding.Position
		id    string
	}
	// A hazard with no group is about a directive, and has only its ID.
	keyOf := func(h hazard.Hazard, isOld bool) key {
		g := c.groups[flowID{h.Trigger, h.Call}]
		switch {
		case g == nil:
			return key{rule: h.Rule, id: h.ID}
		case isOld && g.peer != nil && g.peer.endpoint == g.endpoint:
			g = g.peer
		}
		return key{group: g, rule: h.Rule}
	}
	ledger := hazard.NewLedger(old, current)
	settle := func(refine func(k *key, h hazard.Hazard, isOld bool)) {
		on := func(isOld bool) func(hazard.Hazard) key {
			return func(h hazard.Hazard) key {
				k := keyOf(h, isOld)
				refine(&k, h, isOld)
				return k
			}
		}
		hazard.Settle(ledger, on(true), on(false))
	}
	settle(func(k *key, h hazard.Hazard, isOld bool) {
		if k.id, k.at = "", row(h.At); isOld && k.group == nil {
			k.at = c.Diff.Same(h.At)
		} else if isOld {
			k.at = c.Diff.Similar(h.At)
		}
	})
	settle(func(k *key, h hazard.Hazard, _ bool) { k.id = h.ID })
	settle(func(*key, hazard.Hazard, bool) {})
	return ledger.Owed
}

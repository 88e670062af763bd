// Package compare matches the flows of a base revision with today's by what they
// are, and says what a change has done to them.
//
// Flows with one trigger and one Stripe endpoint form a group. Groups are paired
// first, and then the flows within each pair. Both steps go through a list of
// keys, from the most exact to the least, and each key pairs off what the earlier
// ones have left. So the cost is linear in the flows, and a rename, a move or an
// extracted helper only means that a later key does the work.
package compare

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/cause"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/diff"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// A Comparison holds the flows of two trees, matched.
type Comparison struct {
	Matches []Match
	Diff    *diff.Diff
	Causes  *cause.Finder

	groups map[flowID]*group // of both trees
}

// A Match is a flow of the base and what it is today. A flow is in several if
// ways have parted or joined.
type Match struct {
	Old, New *payment.Flow // one is nil if the flow is added or has ended
	Kind     MatchKind
}

// A MatchKind says how the flows of a Match are related.
type MatchKind int

// The kinds of match.
const (
	Continued  MatchKind = iota // New is what Old has become
	AnotherWay                  // New is one more way from Old's trigger to Old's call, and Old was the weakest
	Added                       // there is no Old
	Removed                     // Old's trigger or call is gone; New, if any, is the rest of it, which nothing calls
	OutOfSight                  // like Removed, but the trigger and the call both remain
	Superseded                  // nothing called Old's function, and now a trigger does; there is no New
)

// A flowID is how a finding's origin names the flows from one trigger to one call.
type flowID struct {
	trigger string
	call    finding.Position
}

func idOf(flow *payment.Flow) flowID { return flowID{rule.TriggerID(flow.Trigger), flow.Call.Position} }

// Flows matches the flows of a base revision with those of the working tree.
func Flows(old, current []*payment.Flow, d *diff.Diff) *Comparison {
	c := &Comparison{Diff: d, Causes: cause.NewFinder(d), groups: map[flowID]*group{}}
	before, today := side{d.Same, d.Similar}, side{row, row}
	oldGroups, newGroups := c.group(old, before), c.group(current, today)
	pairGroups(oldGroups, newGroups)

	var ended []*payment.Flow
	for _, g := range newGroups {
		if g.peer == nil {
			for _, flow := range g.flows {
				c.Matches = append(c.Matches, Match{New: flow, Kind: Added})
			}
			continue
		}
		matches, rest := pairFlows(g.peer, g)
		c.Matches, ended = append(c.Matches, matches...), append(ended, rest...)
	}
	for _, g := range oldGroups {
		if g.peer == nil {
			ended = append(ended, g.flows...)
		}
	}
	for _, flow := range ended {
		c.Matches = append(c.Matches, Match{Old: flow, Kind: Removed})
	}
	c.explainEndings(current)
	return c
}

// Keep drops the matches in which neither flow is wanted.
func (c *Comparison) Keep(wanted func(*payment.Flow) bool) {
	c.Matches = slices.DeleteFunc(c.Matches, func(m Match) bool {
		return (m.Old == nil || !wanted(m.Old)) && (m.New == nil || !wanted(m.New))
	})
}

// explainEndings tells apart the ways in which a flow of the base can end.
func (c *Comparison) explainEndings(current []*payment.Flow) {
	var today *landmarks
	for i := range c.Matches {
		m := &c.Matches[i]
		lostTrigger := m.Old != nil && m.New != nil && isUncalled(m.New) && !isUncalled(m.Old)
		if m.Kind != Removed && !lostTrigger {
			continue
		}
		if today == nil {
			today = landmarksOf(current)
		}
		call := c.Diff.Similar(m.Old.Call.Position)
		id, heir := rule.TriggerID(m.Old.Trigger), c.groups[idOf(m.Old)].peer
		if heir != nil && !lostTrigger {
			id = heir.id
		}
		hasCaller := m.Old.Trigger.Address == "" && today.steps[step{c.Diff.Similar(cause.Entry(m.Old)), call}]
		triggerRemains := today.triggers[id] || c.Diff.Same(m.Old.Trigger.Position).File != ""
		switch {
		case isUncalled(m.Old) && hasCaller && !today.triggers[id]:
			m.Kind = Superseded
		case triggerRemains && call.File != "" && !today.ways[flowID{id, call}]:
			m.Kind = OutOfSight
		default:
			m.Kind = Removed
		}
	}
}

// landmarks are what today's flows pass, by line.
type landmarks struct {
	triggers map[string]bool
	ways     map[flowID]bool
	steps    map[step]bool
}

// A step is a line on the way to a call.
type step struct{ at, call finding.Position }

func landmarksOf(flows []*payment.Flow) *landmarks {
	l := &landmarks{map[string]bool{}, map[flowID]bool{}, map[step]bool{}}
	for _, flow := range flows {
		id, call := rule.TriggerID(flow.Trigger), row(flow.Call.Position)
		if !isUncalled(flow) {
			l.triggers[id], l.ways[flowID{id, call}] = true, true
		}
		for _, s := range flow.Route {
			l.steps[step{row(s.Position), call}] = true
		}
	}
	return l
}

func isUncalled(flow *payment.Flow) bool { return flow.Trigger.Kind == payment.Uncalled }

// A side gives the line of the working tree for a position in one of the trees.
type side struct {
	same    func(finding.Position) finding.Position // if it is unchanged
	similar func(finding.Position) finding.Position // if it is edited too
}

func row(p finding.Position) finding.Position { return finding.Position{File: p.File, Line: p.Line} }

// pairOff calls link for items of two lists that share a key and are both free,
// in the order of the lists. An item with the zero key takes no part.
func pairOff[T any, K comparable](
	old, current []T, free func(T) bool, oldKeys, newKeys func(T) []K, link func(o, n T),
) {
	var none K
	waiting := map[K][]T{}
	for _, o := range old {
		if free(o) {
			for _, key := range oldKeys(o) {
				if key != none {
					waiting[key] = append(waiting[key], o)
				}
			}
		}
	}
	for _, n := range current {
		if len(waiting) == 0 || !free(n) {
			continue
		}
		for _, key := range newKeys(n) {
			queue := waiting[key]
			for len(queue) > 0 && !free(queue[0]) {
				queue = queue[1:]
			}
			if len(queue) == 0 {
				delete(waiting, key)
				continue
			}
			waiting[key] = queue[1:]
			link(queue[0], n)
			break
		}
	}
}

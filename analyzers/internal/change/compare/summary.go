package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Difference says what a change does to the flows from one trigger to one call.
type Difference struct {
	Effect  Effect
	Trigger string // its name
	Call    string // likewise
	Text    string
	At      finding.Position // in the working tree; the zero Position for a flow that is removed
}

// An Effect is what a change does to a flow.
type Effect string

// The effects, in the order in which they are listed.
const (
	FlowChanged Effect = "changed"
	FlowAdded   Effect = "added"
	FlowRemoved Effect = "removed"
)

// Differences lists the payment flows that are added, removed or protected in
// another way. A flow that has only been renamed or moved is not among them.
func (c *Comparison) Differences() []Difference {
	var order []flowID
	pairs := map[flowID][]Match{}
	for _, m := range c.Matches {
		switch {
		case m.Kind == Superseded || !pays(m.Old) && !pays(m.New):
			continue
		case m.Kind == Removed || m.Kind == OutOfSight:
			m.New = nil
		case !pays(m.Old):
			m = Match{New: m.New, Kind: Added}
		case !pays(m.New):
			m = Match{Old: m.Old, Kind: Removed}
		}
		id := idOf(cmp.Or(m.New, m.Old))
		if pairs[id] == nil {
			order = append(order, id)
		}
		pairs[id] = append(pairs[id], m)
	}

	var all []Difference
	for _, id := range order {
		if d := c.difference(pairs[id]); d.Text != "" {
			all = append(all, d)
		}
	}
	effects := []Effect{FlowChanged, FlowAdded, FlowRemoved}
	slices.SortStableFunc(all, func(a, b Difference) int {
		return cmp.Or(cmp.Compare(slices.Index(effects, a.Effect), slices.Index(effects, b.Effect)),
			cmp.Compare(a.Trigger, b.Trigger), cmp.Compare(a.Call, b.Call))
	})
	return all
}

func pays(flow *payment.Flow) bool { return flow != nil && flow.Call.Payment }

// difference describes the matches of one trigger and call. Its Text is "" if
// they show none.
func (c *Comparison) difference(matches []Match) Difference {
	flow := cmp.Or(matches[0].New, matches[0].Old)
	d := Difference{Effect: FlowChanged, Trigger: flow.Trigger.Name, Call: flow.Call.Name}
	switch {
	case matches[0].New == nil:
		d.Effect, d.Text = FlowRemoved, c.ending(matches[0])
		return d
	case !slices.ContainsFunc(matches, func(m Match) bool { return m.Old != nil }):
		d.Effect, d.Text, d.At = FlowAdded, worstAnswers(matches), flow.Trigger.Position
		return d
	}

	var clauses []string
	add := func(clause string, at finding.Position) {
		const most = 3
		if clause != "" && len(clauses) < most && !slices.Contains(clauses, clause) {
			clauses, d.At = append(clauses, clause), cmp.Or(d.At, at)
		}
	}
	for _, m := range matches {
		if loss := c.Loss(m); loss != nil {
			add(cmp.Or(answerChanges(m), "claim on the payment -> on the delivery")+", "+loss.Reason, loss.At)
		} else if m.Kind == Continued {
			add(answerChanges(m), finding.Position{})
			add(defenceChanges(m), finding.Position{})
		}
		if m.KeyChange() != SameKey {
			add("key: "+KeyShift(m), c.Causes.Key(m.Old, m.New))
		}
	}
	if before, now := countWays(matches); now > before {
		add(fmt.Sprintf("ways to the call: %d -> %d", before, now), c.NewCall(matches[len(matches)-1].New))
	}
	d.Text, d.At = strings.Join(clauses, "; "), cmp.Or(d.At, flow.Trigger.Position)
	return d
}

func (c *Comparison) ending(m Match) string {
	if m.Kind == OutOfSight {
		return "no longer seen to reach the call"
	}
	if heir := c.groups[idOf(m.Old)].peer; heir != nil && heir.trigger.Kind == m.Old.Trigger.Kind {
		return "removed; the trigger has other flows"
	}
	return "removed"
}

// NewCall returns a call on one of a flow's ways that the change has added, or the zero Position.
func (c *Comparison) NewCall(flow *payment.Flow) finding.Position {
	var calls []finding.Position
	for _, s := range flow.Route {
		calls = append(calls, s.Position)
	}
	for _, at := range append(calls, flow.Forks...) {
		if line, ok := c.Diff.Line(at); ok && line.Changed() {
			return at
		}
	}
	return finding.Position{}
}

func countWays(matches []Match) (before, now int) {
	var old, current []*payment.Flow
	for _, m := range matches {
		old, current = append(old, m.Old), append(current, m.New)
	}
	return distinctWays(old), distinctWays(current)
}

// distinctWays counts the ways that some flows stand for. The list may have a flow twice, or nil.
func distinctWays(flows []*payment.Flow) (n int) {
	seen, chains := map[*payment.Flow]bool{nil: true}, map[uint64]bool{}
	for _, flow := range flows {
		if !seen[flow] && !chains[flow.Chains] {
			n += ways(flow)
			seen[flow], chains[flow.Chains] = true, flow.Chains != 0
		}
	}
	return n
}

func word(a payment.Answer) string {
	switch {
	case a.Holds:
		return "yes"
	case a.Evidence == payment.Unknown:
		return "unknown"
	}
	return "no"
}

// worstAnswers reads "repeat yes, race yes, replay no".
func worstAnswers(matches []Match) string {
	var answers []string
	for _, q := range questions() {
		worst := "yes"
		for _, m := range matches {
			worst = min(worst, word(q.answer(m.New))) // they sort from worst to best
		}
		answers = append(answers, q.name+" "+worst)
	}
	return "new: " + strings.Join(answers, ", ")
}

// answerChanges reads "repeat, race: yes -> no".
func answerChanges(m Match) string {
	var shifts []string
	names := map[string][]string{}
	for _, q := range questions() {
		if before, now := word(q.answer(m.Old)), word(q.answer(m.New)); before != now {
			shift := before + " -> " + now
			if names[shift] == nil {
				shifts = append(shifts, shift)
			}
			names[shift] = append(names[shift], q.name)
		}
	}
	for i, shift := range shifts {
		shifts[i] = strings.Join(names[shift], ", ") + ": " + shift
	}
	return strings.Join(shifts, "; ")
}

// defenceChanges reads "gains claim on events, loses lock".
func defenceChanges(m Match) string {
	var changes []string
	for _, d := range missing(m.New.Defences, m.Old.Defences) {
		changes = append(changes, "gains "+label(d))
	}
	for _, d := range missing(m.Old.Defences, m.New.Defences) {
		changes = append(changes, "loses "+label(d))
	}
	switch had, has := m.Old.Key.Stable(), m.New.Key.Stable(); {
	case has && !had:
		changes = append(changes, "gains a stable key")
	case had && !has:
		changes = append(changes, "loses its stable key")
	}
	return strings.Join(changes, ", ")
}

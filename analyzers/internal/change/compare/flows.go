package compare

import (
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A member is a flow of a group, with all that it can be known by.
type member struct {
	*payment.Flow
	traits
	peer *member
}

type traits struct {
	route    string           // its lines in the working tree
	call     finding.Position // likewise
	formula  string
	strength strength
	claims   string // the tables that it has claims on
	set      bool   // keeps a key from being the zero one
}

// The traits that a key can be made of.
const (
	sameRoute = 1 << iota
	sameCall
	sameFormula
	sameStrength
	sameClaims
)

func (m *member) key(which int) []traits {
	key := traits{set: true}
	if which&sameRoute != 0 {
		key.route = m.route
	}
	if which&sameCall != 0 {
		key.call = m.call
	}
	if which&sameFormula != 0 {
		key.formula = m.formula
	}
	if which&sameStrength != 0 {
		key.strength = m.strength
	}
	if which&sameClaims != 0 {
		key.claims = m.claims
	}
	return []traits{key}
}

func (g *group) members() []*member {
	members := make([]*member, len(g.flows))
	for i, flow := range g.flows {
		var route strings.Builder
		for _, s := range flow.Route {
			at := g.similar(s.Position)
			route.WriteString(at.File + ":" + strconv.Itoa(at.Line) + "\n")
		}
		var claims strings.Builder
		for _, d := range flow.Defences {
			if d.Kind == payment.ClaimDefence {
				claims.WriteString(d.Table + "\n")
			}
		}
		members[i] = &member{Flow: flow, traits: traits{
			route:    route.String(),
			call:     g.similar(flow.Call.Position),
			formula:  flow.Key.Formula,
			strength: strengthOf(flow),
			claims:   claims.String(),
		}}
	}
	return members
}

// pairFlows matches the flows of two groups that are the same. It also returns
// the flows of the base that have ended.
func pairFlows(oldGroup, newGroup *group) (matches []Match, ended []*payment.Flow) {
	old, current := oldGroup.members(), newGroup.members()
	for _, which := range []int{
		sameRoute | sameFormula | sameStrength, sameRoute | sameFormula, sameRoute | sameClaims, sameRoute,
		sameCall | sameFormula | sameStrength, sameFormula | sameStrength, sameFormula,
		sameCall | sameClaims, sameCall | sameStrength, sameCall, 0,
	} {
		key := func(m *member) []traits { return m.key(which) }
		pairOff(old, current, func(m *member) bool { return m.peer == nil }, key, key, func(o, n *member) {
			o.peer, n.peer = n, o
			matches = append(matches, Match{Old: o.Flow, New: n.Flow})
		})
		if len(matches) == min(len(old), len(current)) {
			break
		}
	}

	// The analysis makes one flow of ways that are alike. So a flow that is left
	// over may have joined one that has gained ways, or parted from one that has lost some.
	joined, parted := surplus(current), surplus(old)
	weakest := map[finding.Position]*member{}
	for _, o := range old {
		if w := weakest[o.call]; w == nil || o.strength.count() < w.strength.count() {
			weakest[o.call] = o
		}
		if o.peer != nil {
			continue
		}
		if n := joined.take(o); n != nil {
			matches = append(matches, Match{Old: o.Flow, New: n.Flow})
		} else {
			ended = append(ended, o.Flow)
		}
	}
	for _, n := range current {
		if n.peer != nil {
			continue
		}
		if o := parted.take(n); o != nil {
			matches = append(matches, Match{Old: o.Flow, New: n.Flow})
		} else if o := weakest[n.call]; o != nil {
			matches = append(matches, Match{Old: o.Flow, New: n.Flow, Kind: AnotherWay})
		} else {
			matches = append(matches, Match{New: n.Flow, Kind: Added})
		}
	}
	return matches, ended
}

// A pool holds the flows that have more ways than their peers, under their calls,
// and all of them under the zero Position.
type pool map[finding.Position][]*share

type share struct {
	*member
	ways int
}

func surplus(members []*member) pool {
	p := pool{}
	for _, m := range members {
		if m.peer != nil && ways(m.Flow) > ways(m.peer.Flow) {
			s := &share{m, ways(m.Flow) - ways(m.peer.Flow)}
			p[m.call], p[finding.Position{}] = append(p[m.call], s), append(p[finding.Position{}], s)
		}
	}
	return p
}

// take returns a flow whose spare ways can be m's, if possible one with m's call.
func (p pool) take(m *member) *member {
	for _, call := range []finding.Position{m.call, {}} {
		for len(p[call]) > 0 && p[call][0].ways <= 0 {
			p[call] = p[call][1:]
		}
		if len(p[call]) > 0 {
			p[call][0].ways -= ways(m.Flow)
			return p[call][0].member
		}
	}
	return nil
}

func ways(flow *payment.Flow) int { return max(flow.Ways, 1) }

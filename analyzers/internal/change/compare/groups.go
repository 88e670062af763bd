package compare

import (
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/cause"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// A group holds the flows of one tree from one trigger to one Stripe endpoint.
type group struct {
	side
	id       string // of the trigger
	trigger  payment.Trigger
	endpoint string
	flows    []*payment.Flow
	peer     *group // in the other tree
}

func (c *Comparison) group(flows []*payment.Flow, s side) []*group {
	type name struct{ trigger, endpoint string }
	var groups []*group
	byName := map[name]*group{}
	for _, flow := range flows {
		n := name{rule.TriggerID(flow.Trigger), flow.Call.Endpoint}
		g := byName[n]
		if g == nil {
			g = &group{side: s, id: n.trigger, trigger: flow.Trigger, endpoint: n.endpoint}
			byName[n], groups = g, append(groups, g)
		}
		g.flows = append(g.flows, flow)
		c.groups[idOf(flow)] = g
	}
	return groups
}

// A groupKey is something that two groups have in common if they are the same.
type groupKey struct {
	endpoint string
	kind     payment.TriggerKind
	name     string
	at       finding.Position
}

type groupKeys func(*group) []groupKey

func pairGroups(old, current []*group) {
	for _, round := range []struct{ old, current groupKeys }{
		{byAddress, byAddress},
		// Closures are numbered, so an unchanged line says more than a symbol.
		{bySite, bySite},
		{byFunction, byFunction},
		{byEntry, byEntry},         // it is renamed
		{byShortName, byShortName}, // it has moved to another package
		{byInnerEntry, byRoute},    // a function was put around it
		{byRoute, byInnerEntry},    // or taken away
		{byEditedSite, byEditedSite},
		{byReplacedCall, byReplacedCall},
		{byAnyRoute, byRemnant},
	} {
		pairOff(old, current, func(g *group) bool { return g.peer == nil }, round.old, round.current,
			func(o, n *group) { o.peer, n.peer = n, o })
	}
}

// key returns the key of a name or a line, or the zero key if there is neither.
func (g *group) key(name string, at finding.Position) groupKey {
	if name == "" && at.File == "" {
		return groupKey{}
	}
	return groupKey{g.endpoint, g.trigger.Kind, name, at}
}

func (g *group) named(name string) []groupKey { return []groupKey{g.key(name, finding.Position{})} }

func byAddress(g *group) []groupKey  { return g.named(g.trigger.Address) }
func byFunction(g *group) []groupKey { return g.named(g.trigger.Func) }

func bySite(g *group) []groupKey { return []groupKey{g.key("", g.same(g.trigger.Position))} }

// Another address with another handler is another trigger, however alike the two
// look. So the loose keys are for triggers with none.

func byShortName(g *group) []groupKey {
	if g.trigger.Address != "" || g.trigger.Kind == payment.Command {
		return nil
	}
	return g.named(g.trigger.Func[strings.LastIndex(g.trigger.Func, "/")+1:])
}

func byEditedSite(g *group) []groupKey {
	if g.trigger.Address != "" {
		return nil
	}
	return []groupKey{g.key("", g.similar(g.trigger.Position))}
}

func byInnerEntry(g *group) []groupKey {
	if g.trigger.Address != "" {
		return nil
	}
	return byEntry(g)
}

// byEntry gives the calls that the trigger's own function makes.
func byEntry(g *group) []groupKey {
	find := g.similar
	if g.trigger.Address != "" {
		find = g.same
	}
	var keys []groupKey
	for _, flow := range g.flows {
		keys = append(keys, g.key("", find(cause.Entry(flow))))
	}
	return keys
}

// byRoute gives every call on the way.
func byRoute(g *group) []groupKey {
	var keys []groupKey
	for _, flow := range g.flows {
		for _, s := range flow.Route {
			keys = append(keys, g.key("", g.similar(s.Position)))
		}
	}
	return keys
}

// byReplacedCall finds a trigger that has gone over to another endpoint, as from
// charges to payment intents, on the same line or under the same key.
func byReplacedCall(g *group) []groupKey {
	var keys []groupKey
	for _, flow := range g.flows {
		if at := g.similar(flow.Call.Position); at.File != "" {
			keys = append(keys, groupKey{name: g.id, at: at})
		}
		if formula := flow.Key.Formula; formula != "" {
			keys = append(keys, groupKey{name: g.id + "\x00" + formula})
		}
	}
	return keys
}

// byRemnant and byAnyRoute find what is left when a trigger goes and the
// functions behind it stay.
func byRemnant(g *group) []groupKey {
	if g.trigger.Kind != payment.Uncalled {
		return nil
	}
	return byEntry(g)
}

func byAnyRoute(g *group) []groupKey {
	keys := byRoute(g)
	for i := range keys {
		keys[i].kind = payment.Uncalled
	}
	return keys
}

package rule

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// maxOfAKind is how many look-alikes, or doubts, a finding lists. The why command lists all.
const maxOfAKind = 3

// Facts returns what a reader needs in order to check a finding on a flow. Every
// rule words them alike, so that a block of several findings has each fact once.
func Facts(flow *payment.Flow) []finding.Detail {
	var facts []finding.Detail
	add := func(label, text string, at finding.Position) {
		facts = append(facts, finding.Detail{Label: label, Text: text, Position: at})
	}
	// That nothing calls a function is no news if it repeats the payment by itself.
	if t := flow.Trigger; t.Name != "" && (t.Kind != payment.Uncalled || len(flow.Scopes) == 0) {
		add(finding.TriggerLabel, DescribeTrigger(t), t.Position)
	}
	facts = append(facts, KeyFacts(flow.Key)...)
	if !flow.Call.Payment {
		add("caveat", "it is no payment: "+cmp.Or(flow.Call.Caveat, "a repeat of it moves no money"),
			finding.Position{})
		return facts
	}
	for _, d := range flow.Defences {
		// One that falls short is told with its flaw, below.
		if !slices.ContainsFunc(flow.Misses, func(m payment.NearMiss) bool { return m.Site == d.Site }) {
			add("guard", DescribeDefence(d), d.Place())
		}
	}
	for _, m := range flow.Misses[:min(len(flow.Misses), maxOfAKind)] {
		add("guard", DescribeMiss(m), m.Place())
	}
	doubts := slices.Clone(flow.Doubts)
	slices.SortStableFunc(doubts, func(a, b payment.Doubt) int { return cmp.Compare(b.Evidence, a.Evidence) })
	for _, d := range doubts[:min(len(doubts), maxOfAKind)] {
		add(d.Evidence.String(), d.Note, d.Position)
	}
	if flow.Call.Caveat != "" {
		add("caveat", flow.Call.Caveat, finding.Position{})
	}
	return facts
}

// KeyFacts returns a key's verdict and formula, and then each part that is not stable.
func KeyFacts(k payment.Key) []finding.Detail {
	var facts []finding.Detail
	add := func(text string, at finding.Position) {
		facts = append(facts, finding.Detail{Label: "key", Text: text, Position: at})
	}
	sent := k.Missing == nil || k.Text != "" || len(k.Ingredients) > 0
	switch m := k.Missing; {
	case m == nil:
	case m.Loss != payment.NeverSet:
		add("none: "+DescribeLoss(m.Loss), m.Cause.Position)
	case sent:
		add("none on some paths to the call", m.Caller.Position)
	default:
		add("none", m.Caller.Position)
	}
	if !sent {
		return facts
	}

	text := KeyVerdict(k)
	if k.Text != "" {
		text += ": " + k.Text
	}
	if k.Recalled {
		text += ", stored and read back"
	}
	var at finding.Position
	if len(k.Places) > 0 {
		at = k.Places[0]
	}
	add(text, at)
	for _, part := range k.Ingredients {
		add(part.Name+" "+Behaviour(part.Kind), part.Position)
	}
	return facts
}

// KeyVerdict says of a key that is sent whether it is unstable, unknown, fragile or stable.
func KeyVerdict(k payment.Key) string {
	switch {
	case k.Unstable():
		return "unstable"
	case k.Hidden || k.Doubt != nil:
		return "unknown"
	case len(k.Ingredients) > 0:
		return "fragile"
	}
	return "stable"
}

// DescribeTrigger names a trigger, and says how it comes to run again.
func DescribeTrigger(t payment.Trigger) string {
	return t.Name + [...]string{
		payment.Uncalled: ", which no visible code calls",
		payment.Command:  ", which an operator may rerun",
		payment.Route:    ", which a client may resubmit",
		payment.Message:  ", delivered at least once",
		payment.Timer:    ", in every replica",
	}[t.Kind]
}

// DescribeLoss says, as a clause, what becomes of a key that was meant.
func DescribeLoss(loss payment.Loss) string {
	return [...]string{
		payment.SetAfter:     "it is set only after the call",
		payment.SetElsewhere: "it is set on other params",
		payment.Erased:       "assigning Params erases it",
		payment.InMetadata:   "it is put in the metadata, where Stripe does not look for it",
		payment.EmptyString:  "it is the empty string",
	}[loss]
}

// Behaviour says, after its name, what a part of a key does when the code runs again.
func Behaviour(kind payment.IngredientKind) string {
	return [...]string{
		payment.Business:     "is the same on every repeat",
		payment.MessageID:    "survives a redelivery but not a republish",
		payment.Random:       "is random",
		payment.Clock:        "changes with the clock",
		payment.Attempt:      "counts the attempts",
		payment.Delivery:     "is new for each delivery or request",
		payment.Process:      "differs between processes",
		payment.MapOrder:     "comes in no fixed order",
		payment.FreshRow:     "is the ID of a row that each run inserts",
		payment.MovingColumn: "is rewritten between runs",
	}[kind]
}

// DescribeDefence names a guard that holds, and says how far.
func DescribeDefence(d payment.Defence) string {
	verb := " is "
	if d.Evidence != payment.Seen {
		verb = " is assumed to be "
	}
	if d.Pooled {
		return GuardName(d.Guard) + verb + "a session lock, taken through a connection pool"
	}
	return GuardName(d.Guard) + verb + [...]string{
		payment.ClaimDefence: "a claim",
		payment.LeaseDefence: "a lease, which a later run can win again",
		payment.LockDefence:  "a lock, which stops only a race",
		payment.PriorCheck:   "a prior check, which does not stop a race",
		payment.AgeLimit:     "an age limit, which stops only a replay",
	}[d.Kind]
}

// DescribeMiss names a look-alike, and says how it fails.
func DescribeMiss(m payment.NearMiss) string { return GuardName(m.Guard) + " " + m.Why }

// GuardName names a guard by its query's name, if it has one.
func GuardName(g payment.Guard) string { return cmp.Or(g.Query, g.Name) }

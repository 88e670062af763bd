package compare

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A KeyChange says whether a payment in flight is sent under another key after a
// change than before it.
type KeyChange int

// The answers.
const (
	SameKey     KeyChange = iota
	ExtraKey              // on some paths; the others keep the old formula
	ReplacedKey           // an old formula has given way to a new one
)

// KeyChange compares the formulas of a flow whose key is stable on both sides.
func (m Match) KeyChange() KeyChange {
	if m.Kind != Continued || !m.Old.Call.Payment || !m.New.Call.Payment || m.callerChanged() {
		return SameKey
	}
	old, current := m.Old.Key, m.New.Key
	if !old.Stable() || !current.Stable() || old.Formula == current.Formula {
		return SameKey
	}
	// What is stored stays as it was, unless it is looked for under another name, or
	// in another column.
	bothColumns := !slices.ContainsFunc(slices.Concat(old.Patterns, current.Patterns), hasConstants)
	if old.Recalled && current.Recalled && !bothColumns && !m.ClaimChanged() {
		return SameKey
	}
	before, now := patternsOf(m.Old), patternsOf(m.New)
	gained := unmatched(now, before)
	isAnother := func(p payment.Pattern) bool { return hasConstants(p) && !slices.ContainsFunc(before, p.Within) }
	switch {
	case len(gained) > 0 && len(unmatched(before, now)) > 0:
		return ReplacedKey
	case slices.ContainsFunc(gained, isAnother):
		return ExtraKey
	}
	return SameKey
}

// ClaimChanged reports whether each claim of the base is now taken on a text with
// other constants, so that the rows which it has left stop nothing.
func (m Match) ClaimChanged() bool {
	changed := false
	for _, old := range m.Old.Defences {
		if old.Kind != payment.ClaimDefence || old.On != payment.OnPayment {
			continue
		}
		i := slices.IndexFunc(m.New.Defences, func(d payment.Defence) bool { return sameDefence(old, d) })
		if i < 0 || len(old.TakenOn) == 0 || len(m.New.Defences[i].TakenOn) == 0 {
			return false
		}
		if changed = !slices.Equal(old.TakenOn, m.New.Defences[i].TakenOn); !changed {
			return false
		}
	}
	return changed
}

// callerChanged reports whether a flow that nothing called has gained or lost
// functions at its start, and with them the makings of its key. What was assumed of
// a parameter is then not to be compared with what is seen of an argument.
func (m Match) callerChanged() bool {
	inner, outer := m.Old, m.New
	if len(inner.Route) > len(outer.Route) {
		inner, outer = outer, inner
	}
	return isUncalled(inner) && inner.Trigger.Func != outer.Trigger.Func && len(inner.Route) < len(outer.Route)
}

func hasConstants(p payment.Pattern) bool { return p.Skeleton != "{}" }

func unmatched(patterns, in []payment.Pattern) []payment.Pattern {
	return slices.DeleteFunc(slices.Clone(patterns), func(p payment.Pattern) bool {
		return slices.ContainsFunc(in, func(q payment.Pattern) bool { return samePattern(p, q) })
	})
}

func samePattern(p, q payment.Pattern) bool {
	if p.Loose || q.Loose {
		return sameSources(slices.Concat(p.Holes...), slices.Concat(q.Holes...))
	}
	return p.Skeleton == q.Skeleton && slices.EqualFunc(p.Holes, q.Holes, sameSources)
}

func sameSources(a, b []payment.Source) bool {
	within := func(some, all []payment.Source) bool {
		return !slices.ContainsFunc(some, func(s payment.Source) bool { return !slices.ContainsFunc(all, s.Same) })
	}
	return within(a, b) && within(b, a)
}

// routeParameter matches "{id}", "{id:[0-9]+}" and ":id", with the singular of the word before it.
var routeParameter = regexp.MustCompile(`([a-z]*?)s?/[{:](\w+)`)

// patternsOf returns the patterns of a flow's key. A column is also known by the value
// that it is looked up by, and a parameter of the route by its place there, since
// clients never see its name.
func patternsOf(flow *payment.Flow) []payment.Pattern {
	parameters := routeParameter.FindAllStringSubmatch(flow.Trigger.Address, -1)
	patterns := slices.Clone(flow.Key.Patterns)
	for i, p := range patterns {
		patterns[i].Holes = nil
		for _, hole := range p.Holes {
			hole = slices.Clone(hole)
			for j, source := range hole {
				for _, names := range flow.Lookups {
					if names[0] == source[0] {
						source = slices.Concat(source, names)
					}
				}
				hole[j] = source
				for place, m := range parameters {
					if !slices.Contains(source, payment.EntryName(m[2])) {
						continue
					}
					if hole[j] = append(slices.Clip(source), "route parameter "+strconv.Itoa(place)); m[2] == "id" {
						hole[j] = append(hole[j], m[1]+"id") // in /orders/{id} it is the order's
					}
				}
			}
			patterns[i].Holes = append(patterns[i].Holes, hole)
		}
	}
	return patterns
}

// KeyShift shows how a key has changed. Of several texts that it may be, it shows
// one that is lost and one that is gained.
func KeyShift(m Match) string {
	old, current := m.Old.Key.Text, m.New.Key.Text
	if old == current {
		old, current = m.Old.Key.Formula, m.New.Key.Formula
	}
	before, now := strings.Split(old, " or "), strings.Split(current, " or ")
	lost, gained := firstOnlyIn(before, now), firstOnlyIn(now, before)
	switch {
	case lost == "":
		return before[0] + " -> also " + gained
	case gained == "":
		return old + " -> " + current
	}
	return lost + " -> " + gained
}

func firstOnlyIn(texts, others []string) string {
	for _, text := range texts {
		if !slices.Contains(others, text) {
			return text
		}
	}
	return ""
}

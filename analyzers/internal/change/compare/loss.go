package compare

import (
	"cmp"
	"math/bits"
	"path/filepath"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A strength is the set of things that a flow holds against.
type strength uint8

const (
	againstRepeat strength = 1 << iota
	againstRace
	againstReplay
	// A claim on what the client or broker sends does not stop the same payment
	// from arriving under another header or message ID.
	againstNewDelivery
)

func (s strength) count() int { return bits.OnesCount8(uint8(s)) }

// A question is one of the three ways to pay twice.
type question struct {
	name   string
	bit    strength
	answer func(*payment.Flow) payment.Answer
}

func questions() []question {
	return []question{
		{"repeat", againstRepeat, func(f *payment.Flow) payment.Answer { return f.Repeat }},
		{"race", againstRace, func(f *payment.Flow) payment.Answer { return f.Race }},
		{"replay", againstReplay, func(f *payment.Flow) payment.Answer { return f.Replay }},
	}
}

func strengthOf(flow *payment.Flow) strength {
	var s strength
	for _, q := range questions() {
		if q.answer(flow).Holds {
			s |= q.bit
		}
	}
	if hasClaim(flow, payment.OnPayment) {
		s |= againstNewDelivery
	}
	return s
}

func hasClaim(flow *payment.Flow, on payment.Subject) bool {
	return slices.ContainsFunc(flow.Defences, func(d payment.Defence) bool {
		return d.Kind == payment.ClaimDefence && d.On == on
	})
}

func has(flow *payment.Flow, kind payment.DefenceKind) bool {
	return slices.ContainsFunc(flow.Defences, func(d payment.Defence) bool { return d.Kind == kind })
}

// A Loss is what a flow held against in the base, and no longer does.
type Loss struct {
	// Against holds some of "repeat", "race" and "replay". If it is empty, the flow
	// had a claim on the payment and has one only on what is delivered.
	Against     []string
	Unknown     bool              // the flow may still hold, but the code no longer shows it
	Reason      string            // the cause, as a clause
	Before, Now string            // what held, and what is missing
	Defences    []payment.Defence // those of the base that are gone
	At          finding.Position  // the changed line
}

// Loss returns what a match has lost, or nil if it holds against as much as it did.
func (c *Comparison) Loss(m Match) *Loss {
	if m.Kind != Continued && m.Kind != AnotherWay || !m.Old.Call.Payment || !m.New.Call.Payment {
		return nil
	}
	lost := strengthOf(m.Old) &^ strengthOf(m.New)
	if lost == 0 {
		return nil
	}
	loss := &Loss{Unknown: true, Defences: missing(m.Old.Defences, m.New.Defences)}
	if m.callerChanged() && len(loss.Defences) == 0 {
		return nil
	}
	for _, q := range questions() {
		if lost&q.bit == 0 {
			continue
		}
		now := q.answer(m.New)
		loss.Against = append(loss.Against, q.name)
		loss.Unknown = loss.Unknown && now.Evidence == payment.Unknown
		loss.Before, loss.Now = cmp.Or(loss.Before, q.answer(m.Old).Why), cmp.Or(loss.Now, now.Why)
	}
	if len(loss.Against) == 0 {
		if !hasClaim(m.New, payment.OnDelivery) || holdsWithoutClaim(m.New) {
			return nil
		}
		loss.Unknown = unknowns(m.New) > unknowns(m.Old)
	}
	keySuffers := m.Old.Key.Stable() && !m.New.Key.Stable()
	loss.Reason = c.reason(m, loss, keySuffers)
	keyIsCause := keySuffers && (m.New.Key.Missing != nil || !changedOnlyInStore(m.New))
	loss.At = c.Causes.Defences(m.Old, m.New, loss.Defences, keyIsCause)
	return loss
}

// holdsWithoutClaim reports whether a flow's other defences are as good as a claim.
func holdsWithoutClaim(flow *payment.Flow) bool {
	exclusive := flow.Key.Stable() || has(flow, payment.LockDefence) || has(flow, payment.LeaseDefence)
	return has(flow, payment.PriorCheck) && exclusive || has(flow, payment.AgeLimit) && flow.Key.Stable()
}

// changedOnlyInStore reports whether all that spoils a key is the ID of a new row,
// which was harmless while the insert was a claim.
func changedOnlyInStore(flow *payment.Flow) bool {
	parts := flow.Key.Ingredients
	isOther := func(i payment.Ingredient) bool { return i.Kind != payment.FreshRow }
	return len(parts) > 0 && !slices.ContainsFunc(parts, isOther)
}

func unknowns(flow *payment.Flow) int {
	n := 0
	for _, doubt := range flow.Doubts {
		if doubt.Evidence == payment.Unknown {
			n++
		}
	}
	return n
}

// missing returns the defences of one list that the other lacks. Those on one table
// pair off first, and then those whose table is not known on both sides.
func missing(from, in []payment.Defence) []payment.Defence {
	gone, rest := slices.Clone(from), slices.Clone(in)
	for _, same := range []func(a, b payment.Defence) bool{sameDefence, mayBeSameDefence} {
		gone = slices.DeleteFunc(gone, func(d payment.Defence) bool {
			i := slices.IndexFunc(rest, func(e payment.Defence) bool { return same(d, e) })
			if i >= 0 {
				rest = slices.Delete(rest, i, i+1)
			}
			return i >= 0
		})
	}
	return gone
}

// sameDefence goes by kind and table, which no renaming of Go code changes. A table
// that is renamed keeps the line of the migration that made its index.
func sameDefence(a, b payment.Defence) bool {
	sameIndex := a.Index.File != "" && a.Index.Line == b.Index.Line &&
		filepath.Base(a.Index.File) == filepath.Base(b.Index.File)
	return a.Kind == b.Kind && a.On == b.On && (a.Table == b.Table || sameIndex)
}

func mayBeSameDefence(a, b payment.Defence) bool {
	return a.Kind == b.Kind && a.On == b.On && (a.Table == "" || b.Table == "")
}

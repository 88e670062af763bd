package compare

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// reason picks the most telling of the differences between two flows.
func (c *Comparison) reason(m Match, loss *Loss, keySuffers bool) string {
	miss := newMiss(m, loss.Defences)
	switch {
	case keySuffers && (miss == nil || !changedOnlyInStore(m.New)):
		return keyFault(m.New.Key)
	case miss != nil:
		return cmp.Or(miss.Query, miss.Name) + " " + miss.Why
	case m.New.Key.Missing != nil && len(m.New.In(payment.Retry)) > len(m.Old.In(payment.Retry)):
		return "it is now retried, and has no idempotency key"
	case loss.Unknown || len(loss.Defences) == 0:
		return cmp.Or(loss.Now, "a part of it cannot be followed")
	}
	gone := loss.Defences[0]
	if m.Kind == AnotherWay {
		return "a new way to " + m.New.Call.Name + " bypasses its " + label(gone)
	}
	for _, d := range missing(m.New.Defences, m.Old.Defences) {
		if d.Kind == payment.LeaseDefence && gone.Kind == payment.ClaimDefence {
			return "its " + label(gone) + " is now a lease, which a later run can win"
		}
	}
	if c.Diff.Similar(gone.Position).File != "" {
		return "its " + label(gone) + " no longer guards the call"
	}
	return "its " + label(gone) + " is gone"
}

// newMiss returns the near miss that a lost defence has become, or nil. One that
// is about something else would send the reader to the wrong code.
func newMiss(m Match, lost []payment.Defence) *payment.NearMiss {
	for i, miss := range m.New.Misses {
		known := slices.ContainsFunc(m.Old.Misses, func(old payment.NearMiss) bool { return old.Why == miss.Why })
		concerns := slices.ContainsFunc(lost, func(d payment.Defence) bool {
			return d.Name == miss.Name || d.Table != "" && d.Table == miss.Table
		})
		if !known && (concerns || len(lost) == 0 && len(m.Old.Defences) > 0) {
			return &m.New.Misses[i]
		}
	}
	return nil
}

func keyFault(key payment.Key) string {
	if key.Missing != nil {
		return "it has no idempotency key now"
	}
	for _, part := range key.Ingredients {
		if part.Kind.Unstable() {
			return "its key now comes from " + part.Name
		}
	}
	return "its key can no longer be followed"
}

// label names a defence after "its", as in "claim on payments".
func label(d payment.Defence) string {
	if d.Table == "" {
		return d.Kind.String()
	}
	return d.Kind.String() + " on " + d.Table
}

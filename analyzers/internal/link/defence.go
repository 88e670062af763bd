package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

func (j *judge) guard(l flow.Location, a *guard.Action) payment.Guard {
	return payment.Guard{Site: j.site(l.Instr), Name: a.Name(), Pooled: a.Pooled()}
}

// weighGuards decides which of the guards that were won hold, and against what.
func (j *judge) weighGuards() {
	var lasting []guard.Event
	for _, e := range j.history {
		if e.Kind != guard.Won {
			continue
		}
		a, g := j.appraise(j.trip, e), j.guard(e.Location, e.Action)
		// A name for this hour keeps out the other replicas, though not a later repeat.
		slot := a.void && a.unstable.Ingredient == payment.Clock && a.unstable.Mode&flow.Rounded != 0 && e.Action.Kind&payment.Lock != 0
		if why := j.fault(e, a); why != "" {
			if j.miss(g, e.Action.Kind, why); !slot {
				continue
			}
		}
		if e.Action.Kind&payment.Lock != 0 && (j.path.Lock == nil || j.path.Lock.Pooled) {
			j.path.Lock = &g
		}
		switch {
		case slot:
		case a.deleted:
			j.miss(g, payment.Claim, "is deleted when the work ends, which makes it a lock")
		case e.Action.Kind&payment.Claim != 0:
			j.claims, j.path.Claim = append(j.claims, e), &g
			if !a.brief {
				lasting = append(lasting, e)
			}
		}
	}

	j.path.Claimed = len(lasting) > 0
	j.path.Scopes = make([]payment.Scope, len(j.scopes))
	for i, s := range j.scopes {
		// A claim from before a trigger, such as one at start-up, is not of this payment.
		timely := func(e guard.Event) bool {
			return !slices.ContainsFunc(j.scopes[:i], func(outer scope) bool {
				return (outer.kind == payment.Consumer || outer.kind == payment.Schedule) && !outer.contains(e.Location)
			})
		}
		stops := func(e guard.Event) bool { return s.kind == payment.Transaction && timely(e) || s.contains(e.Location) }
		j.stopped = append(j.stopped, slices.ContainsFunc(lasting, stops))
		j.path.Claimed = j.path.Claimed && j.stopped[i]
		j.path.Scopes[i].Guarded = slices.ContainsFunc(j.claims, stops) ||
			s.kind == payment.Retry && slices.ContainsFunc(j.claims, timely) ||
			s.kind == payment.Schedule && j.path.Lock != nil && !j.path.Lock.Pooled
		if !j.path.Scopes[i].Guarded && j.path.Claim != nil {
			j.miss(*j.path.Claim, payment.Claim, "runs before the "+s.kind.String()+" starts, so a repeat does not meet it")
		}
	}
	j.claims = lasting
}

// fault says why a guard that was won defends nothing, or returns "".
func (j *judge) fault(e guard.Event, a appraisal) string {
	switch {
	case e.Untold:
		return "does not tell a duplicate from other errors"
	case a.void && a.unstable.Mode&flow.Rounded != 0:
		return "is taken on the time of day, so a later repeat does not conflict with it"
	case a.void && a.unstable.Instr.Valid():
		return "is taken on a value from " + originName(a.unstable) + ", so it never conflicts"
	case a.void:
		return "is taken on a value that is new each time, so it never conflicts"
	case a.outlived:
		return "is released while the goroutine that pays is still running"
	case e.Action.Kind == payment.Claim && e.Tx.Valid():
		return "is in a transaction that is still open, so a rollback erases it"
	case e.Action.NeedsTx() && !e.Tx.Valid():
		return "is in no open transaction, so it ends with its statement"
	}
	return ""
}

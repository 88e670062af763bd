package judge

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A cover is the defences that the repeats of one scope meet.
type cover struct {
	claim   *payment.Defence // one that lasts
	brief   *payment.Defence // one that lasts for hours
	check   *payment.Defence
	limit   *payment.Defence
	exclude *payment.Defence // whatever keeps two runs apart: any claim, a lease or a lock
}

// stopsRepeat returns the defence that keeps a prompt repeat from the call, or nil.
func (c cover) stopsRepeat() *payment.Defence { return cmp.Or(c.claim, c.brief, c.check) }

// A held is a defence, with where it is taken.
type held struct {
	payment.Defence
	at    value.Location
	brief bool
}

// weighDefences decides which of the path's guards hold, and within which scopes.
func (j *verdict) weighDefences() {
	all := slices.Concat(j.heldGuards(), j.heldChecks(), j.heldLimits())
	all = slices.DeleteFunc(all, func(h held) bool { return !j.path.Matched(h.at.Frame) })
	slices.SortStableFunc(all, func(a, b held) int { return cmp.Compare(a.at.Frame.Depth, b.at.Frame.Depth) })
	for _, h := range all {
		j.out.Defences = append(j.out.Defences, h.Defence)
	}
	coverOf := func(meets func(held) bool) (c cover) {
		for i, h := range all {
			d := &j.out.Defences[i]
			switch {
			case h.Kind == payment.LockDefence: // a leader's is taken before its schedule starts
				if !h.Pooled {
					c.exclude = cmp.Or(c.exclude, d)
				}
			case !meets(h):
			case h.brief:
				c.brief, c.exclude = d, d
			case h.Kind == payment.ClaimDefence:
				c.claim, c.exclude = d, d
			case h.Kind == payment.LeaseDefence:
				c.exclude = d
			case h.Kind == payment.PriorCheck:
				c.check = d
			case h.Kind == payment.AgeLimit:
				c.limit = d
			}
		}
		return c
	}
	j.overall = coverOf(func(h held) bool { return j.timely(h.at, len(j.path.Scopes)) })
	for i, s := range j.path.Scopes {
		j.covers = append(j.covers, coverOf(func(h held) bool {
			// A run after a rollback starts over from before the transaction.
			before := s.Kind == payment.Transaction || h.Kind == payment.LeaseDefence && s.Kind == payment.Schedule
			return s.Contains(h.at) || before && j.timely(h.at, i)
		}))
	}
	for i := range j.out.Defences {
		switch d := &j.out.Defences[i]; d.Kind {
		case payment.ClaimDefence:
			j.out.Claim = &d.Guard
		case payment.LockDefence, payment.LeaseDefence:
			if j.out.Lock == nil || j.out.Lock.Pooled {
				j.out.Lock = &d.Guard
			}
		}
	}
	everyScope := func(has func(cover) bool) bool {
		return has(j.overall) && !slices.ContainsFunc(j.covers, func(c cover) bool { return !has(c) })
	}
	j.out.Claimed = everyScope(func(c cover) bool { return c.claim != nil })
	j.out.Checked = everyScope(func(c cover) bool { return c.check != nil })
}

// timely reports whether a guard is taken after the triggers among the first n
// scopes. One from before, as at start-up, is not of this payment.
func (j *verdict) timely(l value.Location, n int) bool {
	return !slices.ContainsFunc(j.path.Scopes[:n], func(outer flow.Scope) bool {
		return scope.TraitsOf(outer.Kind).Restarts && !outer.Contains(l)
	})
}

func (j *verdict) heldGuards() []held {
	var all []held
	for _, e := range j.path.History {
		if e.Kind != guard.Won {
			continue
		}
		for f := e.Frame; f.Parent != nil && f.Depth > j.path.Trigger.Frame.Depth; f = f.Parent {
			e.Worth = j.guards.WorthAbove(e, f.Parent, f.Edge.Site)
		}
		e.Worth = j.guards.WorthBelow(e, j.path.Steps(e.Frame))
		worth := e.Worth
		e.Action = e.Action.RefusedBy(worth.Index)
		g := j.guard(e.Location, e.Action)
		if flaw := transactionFlaw(e); flaw != "" && worth.Grade != guard.Void {
			worth.Grade, worth.Flaw = guard.Void, flaw
		}
		if worth.Flaw != "" && e.Action.Intended(e.Unconfirmed) {
			j.miss(g, e.Action.Kind, worth.Flaw)
		}
		if worth.Grade == guard.Void {
			continue
		}
		if worth.Evidence != payment.Seen {
			j.doubt(e.Instr, worth.Evidence, g.Name+" "+worth.Doubt)
		}
		if worth.Evidence == payment.Unknown {
			continue
		}
		defence := payment.Defence{Guard: g, Evidence: worth.Evidence, On: worth.Subject}
		h := held{defence, e.Location, worth.Grade == guard.BriefClaim}
		switch worth.Grade {
		case guard.Claim:
			h.Kind, h.Summary = payment.ClaimDefence, "claim: "+e.Action.Subject()
			h.TakenOn = sketcher{j.values}.affixes(j.guards.TakenOn(e))
			j.claims = append(j.claims, e)
		case guard.Checked:
			h.Kind, h.Summary = payment.PriorCheck, "prior check: "+e.Action.Subject()
		case guard.Lock:
			h.Kind, h.Summary = payment.LockDefence, "lock"
		default:
			if h.Kind, h.Summary = payment.LeaseDefence, "lease"; worth.Lasts > 0 {
				h.Summary += " " + guard.SpellDuration(worth.Lasts)
			}
		}
		all = append(all, h)
	}
	return all
}

// transactionFlaw says how a guard's transaction, or its lack of one, undoes it.
func transactionFlaw(e guard.Event) string {
	switch {
	case e.Action.Kind == payment.Claim && e.Tx.Valid():
		return "is in a transaction that is still open, so a rollback erases it"
	case e.Action.NeedsTx() && !e.Tx.Valid():
		return "is in no open transaction, so it ends with its statement"
	}
	return ""
}

func (j *verdict) heldChecks() []held {
	var all []held
	for _, c := range j.path.Checks {
		h := held{at: c.Location}
		h.Guard, h.Kind, h.Summary = j.guard(c.Location, c.Action), payment.PriorCheck, "prior check at Stripe"
		if c.Gate.Test.Valid() {
			h.Via = append(h.Via, c.Gate.Test.Position())
		}
		if c.Write.Action != nil {
			if j.uncommitted(c.Write.Location) {
				continue
			}
			h.Summary, h.Via = "prior check: "+c.Subject(), append(h.Via, c.Write.Instr.Position())
			if c.Atomic(c.Write) {
				h.Kind, h.Summary = payment.ClaimDefence, "claim: "+c.Subject()
			}
		} else if c.Store != guard.StripeStore(j.request.Resource) && !j.addsTo(c) {
			continue
		}
		if c.Call.Unseen {
			h.Evidence = payment.Assumed
			j.doubt(c.Instr, payment.Assumed, h.Name+" is taken for a read by its name")
		}
		if !slices.ContainsFunc(all, func(old held) bool { return old.Site == h.Site }) {
			all = append(all, h)
		}
	}
	return all
}

// addsTo reports whether the call adds to an object that is created only once a search
// has found none, as an item does to a new invoice. A repeat finds that object and stops.
func (j *verdict) addsTo(search flow.Check) bool {
	field := j.request.PartOf
	return field != "" && slices.ContainsFunc(j.request.trace(value.ByName, field), func(o value.Origin) bool {
		creates := func(e *ir.Edge) bool {
			whole, ok := ir.Role[catalog.Write](e)
			return ok && whole.Action == "create" && search.Store == guard.StripeStore(whole.Resource)
		}
		return slices.ContainsFunc(o.Instr.Edges(), creates) && !o.Frame.Detached() &&
			o.Frame.Depth >= search.Frame.Depth
	})
}

// uncommitted reports whether a write lies in a transaction that is open at the call.
func (j *verdict) uncommitted(write value.Location) bool {
	return slices.ContainsFunc(j.path.Scopes, func(s flow.Scope) bool {
		return s.Kind == payment.Transaction && s.Contains(write)
	})
}

func (j *verdict) heldLimits() []held {
	var all []held
	for _, limit := range j.path.Limits {
		if j.moves(limit.Column) {
			continue
		}
		h := held{at: limit.Location}
		h.Guard = payment.Guard{Site: limit.Instr.Site(), Name: "a test of its age"}
		if limit.Action != nil {
			h.Guard = j.guard(limit.Location, limit.Action)
		}
		if limit.Age > j.request.KeyLife {
			age := guard.SpellDuration(limit.Age)
			j.miss(h.Guard, payment.Claim, "lets work through for "+age+", by when Stripe has forgotten the key")
			continue
		}
		h.Kind, h.Summary = payment.AgeLimit, "age limit "+guard.SpellDuration(limit.Age)
		all = append(all, h)
	}
	return all
}

// guard describes an action of the path.
func (j *verdict) guard(l value.Location, a *guard.Action) payment.Guard {
	g := payment.Guard{
		Site: l.Instr.Site(), Name: a.Name(), Pooled: a.Pooled(), Query: a.Statement.Query, Table: a.Statement.Table,
	}
	if len(a.Indexes) > 0 {
		g.Index = a.Indexes[0].Position
	}
	for d := l.Below; d != nil; d = d.Next {
		g.Via = append(g.Via, d.Edge.Site.Position())
	}
	for gate := range j.path.CallIn(l.Frame).Gates() {
		if gate.Test.Uses(l.Anchor()) {
			g.Via = append(g.Via, gate.Test.Position())
		}
	}
	for f := l.Frame; f != nil && j.path.Trigger.Func.Route == nil; f = f.Parent {
		if route := f.Func.Route; route != nil && l.Frame.Depth < j.handlerDepth() {
			g.Via = append(g.Via, route.Middleware...)
			break
		}
	}
	return g
}

// handlerDepth returns the depth of the frame that the trigger is named for.
func (j *verdict) handlerDepth() int {
	for f := j.path.Frame; f != nil; f = f.Parent {
		if f.Func == j.path.Trigger.Func {
			return f.Depth
		}
	}
	return 0
}

func (j *verdict) doubt(at ir.Instr, evidence payment.Evidence, note string) {
	d := payment.Doubt{Site: at.Site(), Evidence: evidence, Note: note}
	if !slices.Contains(j.out.Doubts, d) {
		j.out.Doubts = append(j.out.Doubts, d)
	}
}

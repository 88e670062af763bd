package judge

import (
	"cmp"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// answer decides for each scope whether its rule is met, and for the flow whether
// it holds against a repeat, a race and a replay.
func (j *verdict) answer() {
	key := j.out.Key
	stable := key.Stable()
	unknown := j.unknownGuard()
	for i, s := range j.path.Scopes {
		c, out := j.covers[i], &j.out.Scopes[i]
		if s.Kind == payment.Retry { // what comes before it stops later replays, and its attempts rest on the key
			c.claim, c.limit = cmp.Or(c.claim, j.overall.claim), cmp.Or(c.limit, j.overall.limit)
			if stable {
				c.check = cmp.Or(c.check, j.overall.check)
			}
		}
		checked := c.check != nil && (stable || c.exclude != nil)
		limited := c.limit != nil && (stable || c.brief != nil)
		out.Guarded = c.claim != nil || checked || limited || s.Kind == payment.Schedule && c.exclude != nil
		out.Checked = j.covers[i].stopsRepeat() != nil
		if !out.Guarded {
			out.Doubt = unknown
		}
		if !out.Guarded && j.out.Claim != nil {
			j.miss(*j.out.Claim, payment.Claim,
				"runs before the "+s.Kind.String()+" starts, so a repeat does not meet it")
		}
	}

	j.out.Repeat, j.out.Race, j.out.Replay = j.repeat(), j.race(), j.replay()
	for _, a := range []*payment.Answer{&j.out.Repeat, &j.out.Race, &j.out.Replay} {
		doubt := unknown
		if a != &j.out.Replay || j.overall.limit != nil {
			doubt = cmp.Or(key.Doubt, doubt)
		}
		if !a.Holds && doubt != nil {
			a.Evidence, a.Why = payment.Unknown, doubt.Note
		}
	}
}

// unknownGuard returns what on the path could not be seen, and may make it safe.
func (j *verdict) unknownGuard() *payment.Doubt {
	if d := j.path.Doubt; d != nil {
		j.doubt(d.Instr, payment.Unknown, d.Why)
	}
	for _, d := range j.out.Doubts {
		if d.Evidence == payment.Unknown && (j.out.Key.Doubt == nil || d != *j.out.Key.Doubt) {
			return &d
		}
	}
	return nil
}

func holdsBy(d *payment.Defence) payment.Answer {
	return payment.Answer{Holds: true, Evidence: d.Evidence, Why: d.Summary}
}

func (j *verdict) byKey() payment.Answer {
	switch key := j.out.Key; {
	case key.Stable():
		return payment.Answer{Holds: true, Evidence: j.request.keyEvidence(), Why: "stable key"}
	case key.Missing != nil:
		return payment.Answer{Why: "no key"}
	case key.Hidden:
		return payment.Answer{Evidence: payment.Unknown, Why: "its key is out of sight"}
	}
	return payment.Answer{Why: "its key changes"}
}

func (j *verdict) repeat() payment.Answer {
	for i, s := range j.out.Scopes {
		if s.Fallback != "" {
			return payment.Answer{Why: "another " + s.Fallback + " is tried after an error that may be a timeout"}
		}
		if s.KeyVaries && j.covers[i].stopsRepeat() == nil {
			return payment.Answer{Why: "its key changes between attempts"}
		}
	}
	byKey, stop := j.byKey(), j.overall.stopsRepeat()
	if byKey.Holds && (byKey.Evidence == payment.Seen || stop == nil) {
		return byKey
	}
	sent := j.out.Key.Missing == nil && j.out.Key.Doubt == nil && !j.out.Key.Hidden
	for i, s := range j.path.Scopes {
		if j.covers[i].stopsRepeat() == nil && (s.Kind != payment.Retry || !sent) {
			return byKey
		}
	}
	if stop == nil {
		return byKey
	}
	return holdsBy(stop)
}

func (j *verdict) race() payment.Answer {
	byKey, exclude := j.byKey(), j.overall.exclude
	if exclude != nil && (!byKey.Holds || exclude.Evidence < byKey.Evidence) {
		return holdsBy(exclude)
	}
	return byKey
}

func (j *verdict) replay() payment.Answer {
	switch byKey := j.byKey(); {
	case j.overall.claim != nil:
		return holdsBy(j.overall.claim)
	case j.overall.check != nil:
		return holdsBy(j.overall.check)
	case j.overall.limit != nil && (byKey.Holds || j.overall.brief != nil):
		return holdsBy(j.overall.limit)
	case j.overall.limit != nil:
		return byKey
	case len(j.out.Misses) > 0:
		return payment.Answer{Why: j.out.Misses[0].Name + " " + j.out.Misses[0].Why}
	}
	return payment.Answer{Why: "no claim, prior check or age limit"}
}

func (j *verdict) miss(g payment.Guard, kind payment.GuardKind, why string) {
	if !slices.ContainsFunc(j.out.Misses, func(m payment.NearMiss) bool { return m.Site == g.Site }) {
		j.out.Misses = append(j.out.Misses, payment.NearMiss{Guard: g, Kind: kind, Why: why})
	}
}

// explain adds what else a reader may take for a guard, in a flow that lacks one.
func (j *verdict) explain() {
	if j.out.Replay.Holds && !slices.ContainsFunc(j.out.Scopes, func(s payment.Scope) bool { return !s.Guarded }) {
		return
	}
	for _, h := range j.hops {
		if h.Frame.Depth < j.path.Trigger.Frame.Depth {
			continue
		}
		found, ok := j.lookalikes[h.Arc]
		if !ok {
			found = j.guards.Lookalikes(h.Arc.From.Frame, h.Arc.Edge.Site)
			j.lookalikes[h.Arc] = found
		}
		for _, l := range found {
			l.Frame = h.Frame
			won := slices.ContainsFunc(j.path.History, func(e guard.Event) bool {
				return e.Kind == guard.Won && e.Instr == l.Instr
			})
			if !won && !slices.ContainsFunc(j.path.Checks, func(c flow.Check) bool { return c.Instr == l.Instr }) {
				j.miss(j.guard(l.Location, l.Action), l.Of, l.Why)
			}
		}
	}
	if !j.out.Replay.Holds && j.out.Replay.Evidence != payment.Unknown {
		j.out.Replay = j.replay()
	}
}

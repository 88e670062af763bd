package rule

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// An Exposure is the wording of a rule about payments in one kind of scope that
// lack a guard. The message reads
//
//	CALL Lacks, and KEY, so Harm; [NEAR MISS;] Fix
type Exposure struct {
	Scope  payment.ScopeKind
	Guards payment.GuardKind // those that would do
	Lacks  string
	Harm   string // if the key does not hold
	Risk   string // if it does
	Fix    string
}

// Check reports each unguarded scope of e's kind around a payment.
func (e Exposure) Check(flow *payment.Flow) []finding.Finding {
	var found []finding.Finding
	for _, scope := range flow.Scopes {
		if scope.Kind != e.Scope || !flow.Call.Payment || scope.Guarded && scope.Fallback == "" {
			continue
		}
		outcome, twice := e.outcome(flow, scope)
		message := Cite(flow.Call.Name, flow.Call.Position) + " " + e.Lacks + ", and " + outcome + "; "
		if i := slices.IndexFunc(flow.Misses, func(m payment.NearMiss) bool { return m.Kind&e.Guards != 0 }); i >= 0 {
			message += Cite(flow.Misses[i].Name, flow.Misses[i].Position) + " " + flow.Misses[i].Why + "; "
		}
		found = append(found, InScope(flow, scope, Severity(flow, twice), message+e.Fix))
	}
	return found
}

// outcome says what comes of a repeat, and whether that is a second payment.
func (e Exposure) outcome(flow *payment.Flow, scope payment.Scope) (_ string, twice bool) {
	// Between attempts, only a key that they remake fails.
	unstable := flow.Key.Unstable()
	if scope.Kind == payment.Retry {
		unstable = scope.KeyVaries
	}
	switch {
	case scope.Fallback != "":
		return "another " + scope.Fallback + " is tried after an error that may be a timeout, so both may pay", true
	case scope.Doubt != nil:
		return scope.Doubt.Note, false
	case scope.Checked && scope.Kind != payment.Schedule:
		return "a prompt repeat is stopped, but not every way to pay twice", false
	case flow.Key.Missing != nil:
		return "it has no idempotency key, so " + e.Harm, true
	case flow.Key.Hidden:
		return "its key, if it has one, is out of sight, so a repeat may pay again", false
	case unstable:
		return "its key changes, so " + e.Harm, true
	case flow.Key.Doubt != nil:
		return flow.Key.Doubt.Note, false
	}
	return "only its key protects it, so " + e.Risk, false
}

// Severity returns that of a hazard on a flow, given whether it would move money
// twice. It is no error if Stripe may refuse the repeat, or if a guard or a call on
// the way could not be seen.
func Severity(flow *payment.Flow, twice bool) finding.Severity {
	unseen := slices.ContainsFunc(flow.Doubts, func(d payment.Doubt) bool {
		return d.Evidence == payment.Unknown && (flow.Key.Doubt == nil || d != *flow.Key.Doubt)
	})
	return ErrorIf(twice && flow.Call.Caveat == "" && !unseen)
}

// InScope returns a finding about a scope of a path.
func InScope(path *payment.Flow, scope payment.Scope, severity finding.Severity, message string) finding.Finding {
	return finding.Finding{
		Severity:     severity,
		Position:     scope.At,
		Message:      message,
		Trace:        scope.Route,
		OfScope:      true,
		Fingerprints: []finding.Fingerprint{Fingerprint(path, scope.Site)},
	}
}

// Lead returns the steps to a path's call from its outermost scope or, with no
// scope, from the function that a position is in.
func Lead(path *payment.Flow, from finding.Position) []finding.Step {
	if len(path.Scopes) > 0 {
		return path.Scopes[0].Route
	}
	if i := slices.IndexFunc(path.Route, func(step finding.Step) bool { return step.Position == from }); i >= 0 {
		return path.Route[i:]
	}
	return path.Route[len(path.Route)-1:]
}

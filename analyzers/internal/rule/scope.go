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
func (e Exposure) Check(path *payment.Flow) []finding.Finding {
	var found []finding.Finding
	for _, scope := range path.In(e.Scope) {
		if scope.Guarded || !path.Call.Payment {
			continue
		}
		// Between attempts, only a key that they remake fails.
		unstable := path.Key.Unstable() && (scope.Kind != payment.Retry || scope.KeyVaries)
		outcome := "only its key protects it, so " + e.Risk
		switch {
		case path.Key.Missing != nil:
			outcome = "it has no idempotency key, so " + e.Harm
		case path.Key.Hidden:
			outcome = "its key, if it has one, is out of sight, so a repeat may pay again"
		case unstable:
			outcome = "its key changes, so " + e.Harm
		}
		message := Cite(path.Call.Name, path.Call.Position) + " " + e.Lacks + ", and " + outcome + "; "
		if i := slices.IndexFunc(path.Misses, func(m payment.NearMiss) bool { return m.Kind&e.Guards != 0 }); i >= 0 {
			message += Cite(path.Misses[i].Name, path.Misses[i].Position) + " " + path.Misses[i].Why + "; "
		}
		found = append(found, InScope(path, scope, ErrorIf(path.Key.Missing != nil || unstable), message+e.Fix))
	}
	return found
}

// InScope returns a finding about a scope of a path.
func InScope(path *payment.Flow, scope payment.Scope, severity finding.Severity, message string) finding.Finding {
	return finding.Finding{
		Severity:     severity,
		Position:     scope.At,
		Message:      message,
		Trace:        scope.Route,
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

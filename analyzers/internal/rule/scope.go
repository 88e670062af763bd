package rule

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// An Exposure is a rule about payments in one kind of scope that lack a guard. Its
// message reads
//
//	HARM: CALL Where with Lack and KEY
//
// and a look-alike that was meant as the guard takes the place of Lack.
type Exposure struct {
	Scope  payment.ScopeKind
	Guards payment.GuardKind // those that would do
	Where  string            // as in "is retried", or "" if the harm says it
	Lack   string            // as in "no claim"
	Advice string            // how to add a guard
}

// Check reports each unguarded scope of e's kind around a payment.
func (e Exposure) Check(flow *payment.Flow) []finding.Finding {
	var found []finding.Finding
	for _, scope := range flow.Scopes {
		stopped := scope.Guarded && scope.Fallback == ""
		if scope.Kind != e.Scope || !flow.Call.Payment || stopped {
			continue
		}
		switch {
		case scope.Fallback != "":
			found = append(found, fallback(flow, scope))
		case scope.Doubt != nil:
			found = append(found, unknownGuard(flow, scope))
		default:
			found = append(found, e.unguarded(flow, scope))
		}
	}
	return found
}

func fallback(flow *payment.Flow, scope payment.Scope) finding.Finding {
	f := InScope(flow, scope, Severity(flow, true))
	f.Message = "a timeout may pay twice: " + Callee(flow, scope.At) +
		" is in a fallback to another " + scope.Fallback + " that does not wait for a refusal"
	f.Advice = "try another " + scope.Fallback + " only after a definite refusal, such as a card error; " +
		"after any other error, resend the same request"
	return f
}

func unknownGuard(flow *payment.Flow, scope payment.Scope) finding.Finding {
	f := InScope(flow, scope, finding.Warning)
	_, again := repeat(flow, &scope)
	unknown := "it is unknown whether " + again + " reaches " + Callee(flow, scope.At)
	f.Message = Fit(unknown+": "+scope.Doubt.Note, unknown+": what may guard it could not be followed")
	f.Advice = "check that a guard holds here; if one does, declare its function a claim or a lock"
	return f
}

// An outcome is what comes of the repeats of a scope that has no guard.
type outcome struct {
	harm, briefly string
	key           string // what the call has of a key, as in "no key"
	twice         bool   // a prompt repeat is a second payment
}

func outcomeOf(flow *payment.Flow, scope payment.Scope) outcome {
	key := flow.Key
	o := outcome{key: "a key that changes"}
	changes := key.Unstable()
	if scope.Kind == payment.Retry { // between attempts, only a key that they remake fails
		changes = scope.KeyVaries
	}
	switch {
	case key.Missing != nil:
		o.key, o.twice = "no key", true
	case changes && !key.Hidden:
		o.twice = true
	case key.Hidden || key.Doubt != nil:
		_, again := repeat(flow, &scope)
		o.harm, o.key = again+" may pay again", "an unknown key"
	case key.Unstable():
		o.harm, o.key = "a second run may pay again", "a key that lasts for one run"
	case scope.Kind == payment.Schedule:
		o.harm, o.key = "replicas race for each payment", "only a key"
	case len(key.Ingredients) > 0 && key.Ingredients[0].Kind == payment.MessageID:
		o.harm, o.key = "a republished message may pay again", "a key from a message's ID"
	default:
		o.harm, o.key = "a replay after "+keyLife(flow.Call)+" may pay again", "only a key"
	}

	// A prior check does not keep replicas apart, and they are a schedule's hazard.
	if scope.Checked && scope.Kind != payment.Schedule {
		o.harm, o.twice = Residue(flow), false
	}
	if o.briefly = o.harm; o.twice {
		o.harm, o.briefly = Harm(flow, &scope)
	}
	return o
}

func (e Exposure) unguarded(flow *payment.Flow, scope payment.Scope) finding.Finding {
	o := outcomeOf(flow, scope)
	f := InScope(flow, scope, Severity(flow, o.twice))
	call := ": " + Callee(flow, scope.At)
	with := " has "
	if e.Where != "" {
		with = " " + e.Where + " with "
	}

	var wordings []string
	f.Advice = e.Advice
	if i := slices.IndexFunc(flow.Misses, func(m payment.NearMiss) bool { return m.Kind&e.Guards != 0 }); i >= 0 {
		miss := flow.Misses[i]
		name, has := GuardName(miss.Guard), call+" has "+o.key+", and "
		wordings = []string{
			o.harm + has + DescribeMiss(miss),
			o.briefly + has + DescribeMiss(miss),
			o.briefly + call + " is not guarded: " + DescribeMiss(miss),
			o.briefly + has + name + " does not hold",
		}
		f.Advice = "mend or replace " + name + ", so that only one run for each payment gets past it"
	}
	cause := o.key + " and " + e.Lack
	f.Message = Fit(append(wordings, o.harm+call+with+cause, o.briefly+call+with+cause, o.briefly+call+" has "+cause)...)

	// Another rule asks for a key that is missing or has an unstable part.
	if scope.KeyVaries && len(flow.Key.Ingredients) == 0 {
		f.Advice = "send the same key on every attempt, and " + f.Advice
	}
	return f
}

// InScope returns a finding about a scope of a flow, but for its message and advice.
func InScope(flow *payment.Flow, scope payment.Scope, severity finding.Severity) finding.Finding {
	return finding.Finding{
		Severity:     severity,
		Position:     scope.At,
		Details:      Facts(flow),
		Trace:        scope.Route,
		OfScope:      true,
		Fingerprints: []finding.Fingerprint{Fingerprint(flow, scope.Site)},
	}
}

// Lead returns the steps to a flow's call from its outermost scope or, with no
// scope, from the function that a position is in.
func Lead(flow *payment.Flow, from finding.Position) []finding.Step {
	if len(flow.Scopes) > 0 {
		return flow.Scopes[0].Route
	}
	if i := slices.IndexFunc(flow.Route, func(step finding.Step) bool { return step.Position == from }); i >= 0 {
		return flow.Route[i:]
	}
	return flow.Route[len(flow.Route)-1:]
}

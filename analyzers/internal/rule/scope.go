package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// An Exposure is a rule about payments in one kind of scope that lack a guard. Its
// message reads
//
//	HARM: CALL Where with KEY and Lack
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
	f.Message = "two " + scope.Fallback + "s may both pay: the fallback around " + Callee(flow, scope.At) +
		" follows any error, a timeout too"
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
	helps         bool   // that key stops a prompt repeat
	twice         bool   // a prompt repeat is a second payment
}

func outcomeOf(flow *payment.Flow, scope payment.Scope) outcome {
	key := flow.Key
	changes := key.Unstable()
	if scope.Kind == payment.Retry { // between attempts, only a key that they remake fails
		changes = scope.KeyVaries
	}
	fragile := slices.ContainsFunc(key.Ingredients, func(i payment.Ingredient) bool {
		return i.Kind == payment.MessageID
	})

	var o outcome
	switch {
	case key.Missing != nil:
		o = outcome{key: "no key", twice: true}
	case changes && !key.Hidden:
		o = outcome{key: "a changing key", twice: true}
	case key.Hidden || key.Doubt != nil:
		_, again := repeat(flow, &scope)
		o = outcome{harm: again + " may pay again", key: "an unknown key"}
	case key.Unstable():
		o = outcome{harm: "a second run may pay again", key: "one key for all attempts", helps: true}
	case scope.Kind == payment.Schedule:
		o = outcome{harm: "replicas race for each payment", key: "a stable key", helps: true}
	case fragile:
		o = outcome{harm: "a republished message may pay again", key: "a key from the message's ID", helps: true}
	default:
		harm := "a replay after " + keyLife(flow.Call) + " may pay again"
		o = outcome{harm: harm, briefly: lateReplay, key: "a stable key", helps: true}
	}

	// A prior check does not keep replicas apart, and they are a schedule's hazard.
	if scope.Checked && scope.Kind != payment.Schedule {
		o.harm, o.briefly, o.twice = Residue(flow), "", false
	}
	if o.briefly = cmp.Or(o.briefly, o.harm); o.twice {
		o.harm, o.briefly = Harm(flow, &scope)
	}
	return o
}

func (e Exposure) unguarded(flow *payment.Flow, scope payment.Scope) finding.Finding {
	o := outcomeOf(flow, scope)
	f := InScope(flow, scope, Severity(flow, o.twice))
	call, and := Callee(flow, scope.At), " and "
	if o.helps {
		and = " but "
	}

	var wordings []string
	f.Advice = e.Advice
	if i := slices.IndexFunc(flow.Misses, func(m payment.NearMiss) bool { return m.Kind&e.Guards != 0 }); i >= 0 {
		// Two rules that blame one look-alike on one line must not say the same.
		sharesLine := func(s payment.Scope) bool { return s.At == scope.At && s.Kind < scope.Kind }
		subject := call
		if !o.twice && slices.ContainsFunc(flow.Scopes, sharesLine) {
			subject += " in a " + scope.Kind.String()
		}
		miss, has := DescribeMiss(flow.Misses[i]), ": "+subject+" has "+o.key+","+and
		gist, _, _ := strings.Cut(miss, ", so ") // the harm says what follows from it
		wordings = []string{
			o.harm + has + miss,
			o.harm + has + gist,
			o.briefly + has + gist,
			o.briefly + " at " + subject + ": " + gist,
		}
		f.Advice = cmp.Or(remedy(flow.Misses[i]), e.Advice)
	}
	brief := ": " + call + " has " + o.key + and + e.Lack
	full := brief
	if e.Where != "" {
		full = ": " + call + " " + e.Where + " with " + o.key + and + e.Lack
	}
	f.Message = Fit(append(wordings, o.harm+full, o.briefly+full, o.briefly+brief)...)

	// Other rules ask for a key that is missing or has an unstable part.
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

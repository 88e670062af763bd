// Package stablekey defines an Analyzer that reports idempotency keys that
// change when the same payment is sent again.
// README.md, beside this file, is its manual and the source of Analyzer.Doc.
package stablekey

import (
	_ "embed"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/driver"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

//go:embed README.md
var page string

// Analyzer runs the rule by itself.
var Analyzer = driver.Analyzer[marker](Rule())

type marker struct{}

// Rule is how the suite gets at the rule. Other programs have no use for it.
func Rule() rule.Rule { return rule.Rule{Name: "stablekey", Page: page, Check: check} }

func check(flow *payment.Flow, _ rule.Settings) []finding.Finding {
	var found []finding.Finding
	for _, part := range flow.Key.Ingredients {
		f := finding.Finding{
			Severity:     rule.Severity(flow, paysTwice(flow, part)),
			Position:     part.At,
			Message:      message(flow, part),
			Details:      rule.Facts(flow),
			Advice:       advice(flow, part),
			Trace:        part.Route,
			Fingerprints: rule.Fingerprints(flow, part.Site),
			Repair:       part.Repair,
		}
		if part.Remade != nil {
			f.Trace = slices.Concat(part.Remade.Route[:1], part.Route)
		}
		found = append(found, f)
	}
	if doubt := flow.Key.Doubt; doubt != nil && flow.Call.Payment && !flow.Claimed && len(found) == 0 {
		const unknown = "it is unknown whether the idempotency key is stable"
		found = append(found, finding.Finding{
			Severity:     finding.Warning,
			Position:     flow.Call.Position,
			Message:      rule.Fit(unknown+": "+doubt.Note, unknown),
			Details:      rule.Facts(flow),
			Advice:       "check that a repeat sends the same key; if so, say why in an ignore directive",
			Trace:        []finding.Step{{Position: doubt.Position, Note: doubt.Note}, flow.Route[len(flow.Route)-1]},
			Fingerprints: rule.Fingerprints(flow, doubt.Site),
		})
	}
	return found
}

// paysTwice reports whether nothing stops a repeat that has another value of part.
func paysTwice(flow *payment.Flow, part payment.Ingredient) bool {
	if !part.Kind.Unstable() || !flow.Call.Payment {
		return false
	}
	kept := part.ReadBack || part.Stored || part.Hoisted
	return part.Remade != nil || !flow.Claimed && !flow.Repeat.Holds && !kept
}

func message(flow *payment.Flow, part payment.Ingredient) string {
	harm, briefly := rule.Harm(flow, part.Remade)
	key := "the idempotency key"
	switch {
	case !flow.Call.Payment:
		harm, key = "a repeat of "+flow.Call.Name+" may write twice", "its idempotency key"
		briefly = harm
	case part.Copied && part.Remade != nil:
		harm, briefly = "every replica enqueues the job, and each copy pays", "each replica's job pays"
	case part.Remade != nil:
	case flow.Claimed, flow.Repeat.Holds && flow.Key.Unstable():
		harm = rule.Residue(flow)
		briefly = harm
	case !part.Kind.Unstable():
		harm, briefly = "a republished message may pay again", "a republish may pay again"
	case part.ReadBack:
		harm, key = "two runs that each store a key both pay", "the idempotency key is read back, but first"
		briefly = harm
	case part.Stored:
		key = "the idempotency key is stored, but"
	case part.Hoisted:
		key = "the attempts share an idempotency key, but it"
	}
	cause := ": " + key + " comes from " + rule.CiteFrom(part.At, part.Name, part.Position)
	which := ", which " + rule.Behaviour(part.Kind)
	unplaced := ": " + key + " comes from " + part.Name
	return rule.Fit(harm+cause+which, briefly+cause+which, briefly+unplaced+which, briefly+cause)
}

func advice(flow *payment.Flow, part payment.Ingredient) string {
	if part.Copied {
		return "make the key from " + rule.PaidFor + ", or enqueue the job under a lock or as a unique job"
	}
	switch part.Kind {
	case payment.MapOrder:
		return "sort the entries before they go into the key"
	case payment.MessageID:
		return "make the key from an ID in the message's body"
	case payment.Attempt:
		return "leave the count out of the key, so that every attempt sends the same one"
	case payment.FreshRow:
		return "make the key from " + rule.PaidFor + ", or make the insert a claim on that"
	case payment.MovingColumn:
		return "make the key from columns that do not change, such as the row's ID"
	}
	if flow.Claimed && !part.Stored {
		return "make the key from " + rule.PaidFor + ", or have the claim store it"
	}
	return "make the key from " + rule.PaidFor
}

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

func check(path *payment.Flow, _ rule.Settings) []finding.Finding {
	var found []finding.Finding
	for _, part := range path.Key.Ingredients {
		when, twice := judge(path, part)
		f := finding.Finding{
			Severity:     rule.Severity(path, twice),
			Position:     part.At,
			Message:      "idempotency key " + when + ": it comes from " + rule.Cite(part.Name, part.Position) + "; " + fix(part.Kind),
			Trace:        part.Route,
			Fingerprints: rule.Fingerprints(path, part.Site),
			Repair:       part.Repair,
		}
		if part.Remade != nil {
			f.Trace = slices.Concat(part.Remade.Route[:1], part.Route)
		}
		found = append(found, f)
	}
	if doubt := path.Key.Doubt; doubt != nil && path.Call.Payment && !path.Claimed && len(found) == 0 {
		found = append(found, finding.Finding{
			Severity:     finding.Warning,
			Position:     path.Call.Position,
			Message:      "idempotency key may change: " + rule.Cite(doubt.Note, doubt.Position),
			Trace:        []finding.Step{{Position: doubt.Position, Note: doubt.Note}, path.Route[len(path.Route)-1]},
			Fingerprints: rule.Fingerprints(path, doubt.Site),
		})
	}
	return found
}

// judge says when the key changes, and whether that moves money twice.
func judge(path *payment.Flow, part payment.Ingredient) (when string, twice bool) {
	switch {
	case !part.Kind.Unstable():
		return "survives a redelivery but not a republish or a dead-letter replay", false
	case !path.Call.Payment:
		return "of " + path.Call.Name + ", which moves no money, changes on every call", false
	case part.Remade != nil:
		return "changes on every " + rule.Repeat(part.Remade.Kind), true
	case path.Claimed:
		return "cannot be made again to recover a payment that its claim left pending", false
	case path.Repeat.Holds:
		return "cannot be made again, though another defence stops a prompt repeat", false
	case part.ReadBack:
		return "is stored and read back, but two calls at once each make their own", false
	case part.Stored:
		return "is stored, but a second call makes another", false
	case part.Hoisted:
		return "holds between attempts, but a second call makes another", false
	}
	return "can change when the payment is sent again", true
}

func fix(kind payment.IngredientKind) string {
	switch kind {
	case payment.MapOrder:
		return "sort the entries first"
	case payment.MessageID:
		return "derive it from an ID in the message's body"
	}
	return "derive it from what is being paid for, such as the order, or the customer and billing period"
}

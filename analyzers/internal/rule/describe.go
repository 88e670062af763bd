package rule

import "github.com/chargeonce/chargeonce/analyzers/internal/payment"

// DescribeTrigger names a trigger, and says how it comes to run again.
func DescribeTrigger(t payment.Trigger) string {
	return t.Name + [...]string{
		payment.Uncalled: ", which no visible code calls",
		payment.Command:  ", which an operator may rerun",
		payment.Route:    ", which a client may resubmit",
		payment.Message:  ", delivered at least once",
		payment.Timer:    ", in every replica",
	}[t.Kind]
}

// DescribeLoss completes "the key is none" with how a key that was meant is lost.
func DescribeLoss(loss payment.Loss) string {
	return [...]string{
		payment.NeverSet:     "",
		payment.SetAfter:     ": it is set only after the call",
		payment.SetElsewhere: ": it is set on other params",
		payment.Erased:       ": assigning Params erases it",
		payment.InMetadata:   ": it is put in the metadata, which Stripe does not deduplicate by",
		payment.EmptyString:  ": it is the empty string",
	}[loss]
}

// DescribeIngredient says how a part of a key behaves when the code runs again.
func DescribeIngredient(part payment.Ingredient) string {
	return part.Name + [...]string{
		payment.Business:     " is the same on every repeat",
		payment.MessageID:    " survives a redelivery, but not a republish",
		payment.Random:       " is random",
		payment.Clock:        " changes with the clock",
		payment.Attempt:      " counts the attempts",
		payment.Delivery:     " is new for each delivery or request",
		payment.Process:      " differs between processes",
		payment.MapOrder:     " comes in no fixed order",
		payment.FreshRow:     " is the ID of a row that each run inserts anew",
		payment.MovingColumn: " is rewritten between repeats",
	}[part.Kind]
}

// GuardName names a guard by its query's name, if it has one.
func GuardName(g payment.Guard) string {
	if g.Query != "" {
		return g.Query
	}
	return g.Name
}

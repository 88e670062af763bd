// A refund and a transfer reversal with no Amount each take everything, so Stripe refuses a repeat.
// expect: quiet
package fullrefund

import (
	"encoding/json"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/refund"
	"github.com/stripe/stripe-go/v76/transferreversal"
	"github.com/twmb/franz-go/pkg/kgo"
)

func Handle(rec *kgo.Record) error {
	var sale struct{ Charge, Transfer string }
	if err := json.Unmarshal(rec.Value, &sale); err != nil {
		return err
	}
	if _, err := refund.New(&stripe.RefundParams{Charge: &sale.Charge}); err != nil { // want no payment
		return err
	}
	_, err := transferreversal.New(&stripe.TransferReversalParams{ID: &sale.Transfer}) // want no payment
	return err
}

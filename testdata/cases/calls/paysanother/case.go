// The invoice that is paid is not the draft that was just made.
// expect: quiet
package paysanother

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoice"
)

func Handle(_ context.Context, t *asynq.Task) error {
	if _, err := invoice.New(&stripe.InvoiceParams{Customer: stripe.String(t.Type())}); err != nil { // want no payment
		return err
	}
	_, err := invoice.Pay(string(t.Payload()), nil) // want no payment
	return err
}

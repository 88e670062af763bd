// Confirm points to false.
// expect: quiet
package unconfirmedbypointer

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

func Handle(_ context.Context, t *asynq.Task) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{Customer: new(string(t.Payload())), Confirm: new(false)}) // want no payment
	return err
}

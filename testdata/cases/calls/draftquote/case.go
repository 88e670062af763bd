// A quote that the code does not accept bills nobody.
// expect: quiet
package draftquote

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/quote"
)

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	_, err := quote.New(&stripe.QuoteParams{Customer: &id}) // want no payment
	return err
}

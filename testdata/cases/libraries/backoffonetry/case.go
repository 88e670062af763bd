// A backoff.Retry that is allowed one try is no retry.
// expect: warning missingkey
package backoffonetry

import (
	"context"

	"github.com/cenkalti/backoff/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(ctx context.Context, customer string) error {
	_, err := backoff.Retry(ctx, func() (bool, error) { return true, billKeyless(customer) }, backoff.WithMaxTries(1))
	return err
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}

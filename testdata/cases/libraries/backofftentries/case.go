// A backoff.Retry that is allowed ten tries is a retry.
// expect: error missingkey, error retryclaim
package backofftentries

import (
	"context"

	"github.com/cenkalti/backoff/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(ctx context.Context, customer string) error {
	_, err := backoff.Retry(ctx, func() (bool, error) { return true, billKeyless(customer) }, backoff.WithMaxTries(10)) // want error retryclaim
	return err
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

// A helper of a go-retry callback marks the error as retryable, so the library runs the keyless charge again.
// expect: error missingkey, error retryclaim
package retryableinhelper

import (
	"context"
	"time"

	"github.com/sethvargo/go-retry"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(ctx context.Context, customer string) error {
	return retry.Do(ctx, retry.NewConstant(time.Second), func(context.Context) error { return again(billKeyless(customer)) }) // want error retryclaim
}

func again(err error) error { return retry.RetryableError(err) }

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

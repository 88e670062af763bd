// The callback's error is made retryable by a function that it is handed.
// expect: error missingkey, error retryclaim
package retryablebyvalue

import (
	"context"
	"time"

	"github.com/sethvargo/go-retry"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func try(ctx context.Context, classify func(error) error, work func() error) error {
	return retry.Do(ctx, retry.NewConstant(time.Second), func(context.Context) error { return classify(work()) })
}

func Collect(ctx context.Context, customer string) error {
	return try(ctx, retry.RetryableError, func() error { return billKeyless(customer) }) // want error retryclaim
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

// Each attempt gets a context with a new deadline. The context is not sent, so the request is the same each
// time.
// expect: warning retryclaim
package freshcontext

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, o Order) error {
	return retry.Do(func() error {
		ctx, cancel := context.WithDeadline(ctx, time.Now().Add(10*time.Second))
		defer cancel()
		params := &stripe.ChargeParams{
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
		}
		params.Context = ctx
		params.SetIdempotencyKey("order-" + o.ID)
		_, err := charge.New(params) // want warning retryclaim; payment(retry: stable key)
		return err
	})
}

// The key is set only if it is not empty, and no caller is visible, so it counts as set.
// expect: warning retryclaim
package optionalunseen

import (
	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	if key != "" {
		params.SetIdempotencyKey(key)
	}
	return retry.Do(func() error {
		_, err := charge.New(params) // want warning retryclaim; payment(retry: stable key)
		return err
	})
}

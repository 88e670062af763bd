// Params is assigned before the key is set, so nothing is erased.
// expect: quiet
package assignedfirst

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.Params = stripe.Params{Context: ctx}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}

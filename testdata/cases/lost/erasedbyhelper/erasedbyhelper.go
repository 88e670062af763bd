// A helper attaches the context by assigning the whole embedded Params, after the caller has set the key.
// expect: error missingkey
package erasedbyhelper

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func attach(ctx context.Context, params *stripe.ChargeParams) {
	params.Params = stripe.Params{Context: ctx}
}

func Collect(ctx context.Context, o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	attach(ctx, params)
	_, err := charge.New(params) // want error missingkey
	return err
}

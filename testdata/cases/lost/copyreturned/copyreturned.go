// The helper sets the key on a copy of the params, and that copy is what gets sent.
// expect: quiet
package copyreturned

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func stamped(params stripe.ChargeParams, key string) *stripe.ChargeParams {
	params.SetIdempotencyKey(key)
	return &params
}

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	_, err := charge.New(stamped(*params, "order-"+o.ID)) // want payment(no scope: stable key)
	return err
}

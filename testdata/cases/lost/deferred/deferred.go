// The key is set by a deferred call, which runs after the charge.
// expect: error missingkey
package deferred

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	defer params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want error missingkey
	return err
}

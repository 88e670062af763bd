// The helper takes the params by value, so it sets the key on its own copy.
// expect: error missingkey
package oncopy

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func stamp(params stripe.ChargeParams, key string) {
	params.SetIdempotencyKey(key)
}

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	stamp(*params, "order-"+o.ID)
	_, err := charge.New(params) // want error missingkey
	return err
}

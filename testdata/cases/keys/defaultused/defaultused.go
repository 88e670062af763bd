// A helper sets a random key on params that have none, and its caller sets none.
// expect: error stablekey
package defaultused

import (
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func ensureKey(params *stripe.Params) {
	if params.IdempotencyKey == nil {
		params.SetIdempotencyKey(uuid.NewString()) // want error stablekey
	}
}

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	ensureKey(&params.Params)
	_, err := charge.New(params)
	return err
}

// A helper sets the order's key only on params that have none. These have none, so no attempt is keyless.
// expect: warning retryclaim
package defaultinretry

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func ensureKey(params *stripe.Params, key string) {
	if params.IdempotencyKey == nil {
		params.SetIdempotencyKey(key)
	}
}

func Collect(o Order) (err error) {
	for range 3 {
		params := &stripe.ChargeParams{
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
		}
		ensureKey(&params.Params, "order-"+o.ID)
		if _, err = charge.New(params); err == nil { // want warning retryclaim; payment(retry: stable key)
			return nil
		}
	}
	return err
}

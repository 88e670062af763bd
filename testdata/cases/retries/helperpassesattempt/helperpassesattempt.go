// A generic helper in another package hands its counter to the callback, which puts it in the key.
// expect: error stablekey, error retryclaim
package helperpassesattempt

import (
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"

	"cases.test/retries/helperpassesattempt/persist"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) (*stripe.Charge, error) {
	return persist.Until(3, func(try int) (*stripe.Charge, error) { // want error retryclaim
		params := &stripe.ChargeParams{
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
		}
		params.SetIdempotencyKey(fmt.Sprintf("%s-%d", o.ID, try)) // want error stablekey
		return charge.New(params)
	})
}

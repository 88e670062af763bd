// The wrapper sets a key only if it is given one, and the retrying caller passes the empty string.
// expect: error missingkey, error retryclaim
package emptyargument

import (
	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	return retry.Do(func() error { return pay(o, "") }) // want error missingkey; error retryclaim
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	if len(key) > 0 {
		params.SetIdempotencyKey(key)
	}
	_, err := charge.New(params)
	return err
}

// One branch of the retry adds a suffix to the key, but every attempt takes the same branch.
// expect: warning retryclaim
package suffixbykind

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, deposit bool) (err error) {
	for attempt := 0; attempt < 3; attempt++ {
		key := "order-" + o.ID
		if deposit {
			key += "-deposit"
		}
		if err = pay(o, key); err == nil { // want warning retryclaim
			return nil
		}
	}
	return err
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(retry: stable key)
	return err
}

// Every attempt but the first adds a constant suffix. The counter is not in the key, but it decides what is.
// expect: error stablekey, error retryclaim
package suffixafterfirst

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) (err error) {
	for attempt := 0; attempt < 3; attempt++ {
		key := "order-" + o.ID
		if attempt > 0 {
			key += "-retry"
		}
		if err = pay(o, key); err == nil { // want error retryclaim; error stablekey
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
	_, err := charge.New(params)
	return err
}

// The first attempt has a stable key, and each failure replaces it with a random one.
// expect: error stablekey, error retryclaim
package rotatedkey

import (
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) (err error) {
	key := "order-" + o.ID
	for range 3 {
		if err = pay(o, key); err == nil { // want error retryclaim; error stablekey
			return nil
		}
		key = uuid.NewString()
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

// The key is built once before a loop over orders, and a wrapper sends it with each of them.
// expect: warning keyreuse
package hoistedfromloop

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(run string, orders []Order) error {
	key := "run-" + run
	for _, o := range orders {
		if err := pay(o, key); err != nil { // want warning keyreuse
			return err
		}
	}
	return nil
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}

// The key changes with the outer loop over customers, but not with the inner loop over each one's fees.
// expect: warning keyreuse
package outerloopkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(period string, fees map[string][]int64) error {
	for customerID, amounts := range fees {
		for _, cents := range amounts {
			if err := pay(Order{Customer: customerID, Cents: cents}, customerID+"/"+period); err != nil { // want warning keyreuse
				return err
			}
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

// Each pass either refunds or charges under its own order's key. The loop reaches both endpoints, but never
// with one key.
// expect: quiet
package branchesinloop

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/refund"
)

type Order struct {
	ID, Customer, Charge string
	Cents                int64
}

func Adjust(orders []Order) error {
	for _, o := range orders {
		key := "adjustment-" + o.ID
		var err error
		if o.Cents < 0 {
			err = giveBack(o, key)
		} else {
			err = pay(o, key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func giveBack(o Order, key string) error {
	params := &stripe.RefundParams{Charge: stripe.String(o.Charge), Amount: stripe.Int64(-o.Cents)}
	params.SetIdempotencyKey(key)
	_, err := refund.New(params) // want payment(no scope: stable key)
	return err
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

// A pass refunds the order's earlier charge if it has one, and then makes the new charge under the same key.
// expect: warning keyreuse
package bothinloop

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
		if o.Charge != "" {
			if err := giveBack(o, key); err != nil {
				return err
			}
		}
		if err := pay(o, key); err != nil { // want warning keyreuse
			return err
		}
	}
	return nil
}

func giveBack(o Order, key string) error {
	params := &stripe.RefundParams{Charge: stripe.String(o.Charge)}
	params.SetIdempotencyKey(key)
	_, err := refund.New(params)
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

// The loop over the steps is written inside the retry, and a failed step starts the saga again.
// expect: error missingkey, error retryclaim
package sagainline

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Checkout(o Order, ship func(Order) error) (err error) {
	steps := []func(Order) error{pay, ship}
	for range 3 {
		for _, step := range steps {
			if err = step(o); err != nil { // want error retryclaim
				break
			}
		}
		if err == nil {
			return nil
		}
	}
	return err
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	_, err := paymentintent.New(params) // want error missingkey
	return err
}

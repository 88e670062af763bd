// The first attempt is before the loop, whose condition is the error itself. Every attempt has the same key.
// expect: warning retryclaim
package errcondition

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	err := pay(o)
	for left := 2; err != nil && left > 0; left-- {
		err = pay(o) // want warning retryclaim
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
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(retry: stable key)
	return err
}

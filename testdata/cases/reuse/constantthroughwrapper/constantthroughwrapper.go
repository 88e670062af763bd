// The caller hands a wrapper a constant, as if the key named the kind of payment.
// expect: warning keyreuse
package constantthroughwrapper

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func LateFee(o Order) error { return pay(o, "late-fee") } // want warning keyreuse

func pay(o Order, key string) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params) // want payment(no scope: stable key)
	return err
}

// The key is random, but the intent is not confirmed, so the write is not a payment call.
// expect: warning stablekey
package unconfirmedrandom

import (
	"crypto/rand"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Prepare(o Order) (*stripe.PaymentIntent, error) {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(rand.Text()) // want warning stablekey
	return paymentintent.New(params)
}

// The caller makes one random key, and the retry two frames below sends it on every attempt.
// expect: warning stablekey, warning retryclaim
package hoistedbycaller

import (
	"github.com/avast/retry-go/v4"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Checkout(o Order) error { return collect(o, uuid.NewString()) }

func collect(o Order, key string) error {
	return retry.Do(func() error { return pay(o, key) }) // want warning retryclaim; warning stablekey
}

func pay(o Order, key string) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params) // want payment(retry: unstable key)
	return err
}

// The fallback for a missing Idempotency-Key header is written with cmp.Or, and is random.
// expect: error stablekey
package cmpor

import (
	"cmp"
	"crypto/rand"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Checkout(r *http.Request, o Order) error {
	return pay(o, cmp.Or(r.Header.Get("Idempotency-Key"), rand.Text())) // want error stablekey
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

// One decorator makes a random key and another retries. The retry is the outer one, so each attempt has a new
// key.
// expect: error stablekey, error retryclaim
package keybelowretry

import (
	"github.com/avast/retry-go/v4"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Payer func(o Order, key string) error

func keyed(next Payer) Payer {
	return func(o Order, _ string) error { return next(o, uuid.NewString()) } // want error stablekey
}

func retried(next Payer) Payer {
	return func(o Order, key string) error {
		return retry.Do(func() error { return next(o, key) }) // want error retryclaim
	}
}

func Checkout(o Order) error { return retried(keyed(pay))(o, "") }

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

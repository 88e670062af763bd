// One decorator makes a random key and another retries. The key is made outside the retry, so the attempts
// share it.
// expect: warning stablekey, warning retryclaim
package keyaboveretry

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
	return func(o Order, _ string) error { return next(o, uuid.NewString()) }
}

func retried(next Payer) Payer {
	return func(o Order, key string) error {
		return retry.Do(func() error { return next(o, key) }) // want warning retryclaim; warning stablekey
	}
}

func Checkout(o Order) error { return keyed(retried(pay))(o, "") }

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(retry: unstable key)
	return err
}

// A functional option carries a UUID into the params. The closure and the variadic slice do not make it
// stable.
// expect: error stablekey
package optionrandom

import (
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Option func(*stripe.Params)

func WithKey(key string) Option {
	return func(p *stripe.Params) { p.SetIdempotencyKey(key) } // want error stablekey
}

func Checkout(o Order) error { return pay(o, WithKey(uuid.NewString())) }

func pay(o Order, opts ...Option) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	for _, opt := range opts {
		opt(&params.Params)
	}
	_, err := charge.New(params)
	return err
}

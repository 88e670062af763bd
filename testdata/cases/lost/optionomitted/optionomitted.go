// The key is a functional option. The checkout passes it and the consumer does not, so the consumer's path is
// keyless.
// expect: error missingkey, error consumerclaim
package optionomitted

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Option func(*stripe.ChargeParams)

func WithKey(key string) Option {
	return func(p *stripe.ChargeParams) { p.SetIdempotencyKey(key) }
}

func Checkout(o Order) error { return pay(o, WithKey("order-"+o.ID)) }

func Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return pay(o) // want error consumerclaim
}

func pay(o Order, opts ...Option) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	for _, opt := range opts {
		opt(params)
	}
	_, err := charge.New(params) // want error missingkey
	return err
}

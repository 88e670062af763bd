// The consumer gives its stable key through a functional option. The key is there, so only the claim is
// missing.
// expect: warning consumerclaim
package optioninconsumer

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
	return func(p *stripe.ChargeParams) { p.IdempotencyKey = &key }
}

func Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return pay(o, WithKey("order-"+o.ID)) // want warning consumerclaim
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
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

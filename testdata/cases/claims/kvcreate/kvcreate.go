// Create in a NATS key-value bucket fails if the key exists, and the loser leaves before the charge.
// expect: quiet
package kvcreate

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, kv jetstream.KeyValue, msg jetstream.Msg) error {
	var o Order
	if err := json.Unmarshal(msg.Data(), &o); err != nil {
		return err
	}
	_, err := kv.Create(ctx, "order."+o.ID, []byte("charging"))
	if errors.Is(err, jetstream.ErrKeyExists) {
		return msg.Ack()
	}
	if err != nil {
		return err
	}
	if err := pay(o); err != nil {
		return err
	}
	return msg.Ack()
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, claim)
	return err
}

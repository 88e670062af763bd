// Put in a NATS key-value bucket overwrites the key, so it succeeds on every delivery.
// expect: warning consumerclaim
package kvput

import (
	"context"
	"encoding/json"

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
	if _, err := kv.Put(ctx, "order."+o.ID, []byte("charging")); err != nil {
		return err
	}
	if err := pay(o); err != nil { // want warning consumerclaim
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
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

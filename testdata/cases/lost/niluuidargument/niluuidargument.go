// The wrapper sets a key unless it is given uuid.Nil, and that is what the consumer passes.
// expect: error missingkey, error consumerclaim
package niluuidargument

import (
	"encoding/json"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return pay(o, uuid.Nil) // want error consumerclaim; error missingkey
}

func pay(o Order, key uuid.UUID) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	if key != uuid.Nil {
		params.SetIdempotencyKey(key.String())
	}
	_, err := charge.New(params)
	return err
}

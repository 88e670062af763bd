// The handler takes a Delivery, but its only caller consumes with autoAck, given as a named constant. Nothing is
// redelivered, so the keyless charge is in no scope.
// expect: warning missingkey
package autoackhelper

import (
	"context"
	"encoding/json"
	"log"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const autoAck = true

func Run(ctx context.Context, ch *amqp.Channel) error {
	deliveries, err := ch.ConsumeWithContext(ctx, "tips", "", autoAck, false, false, false, nil)
	if err != nil {
		return err
	}
	for d := range deliveries {
		if err := handle(d); err != nil {
			log.Print(err)
		}
	}
	return nil
}

func handle(d amqp.Delivery) error {
	var o Order
	if err := json.Unmarshal(d.Body, &o); err != nil {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

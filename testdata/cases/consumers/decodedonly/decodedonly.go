// Only the decoded order crosses the channel, and the worker selects on it. No message type is in sight of the
// charge.
// expect: warning consumerclaim
package decodedonly

import (
	"context"
	"encoding/json"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, deliveries <-chan amqp.Delivery) error {
	orders := make(chan Order)
	results := make(chan error)
	go work(ctx, orders, results)
	for d := range deliveries {
		var o Order
		if err := json.Unmarshal(d.Body, &o); err != nil {
			return err
		}
		orders <- o // want warning consumerclaim
		if err := <-results; err != nil {
			return err
		}
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return nil
}

func work(ctx context.Context, orders <-chan Order, results chan<- error) {
	for {
		select {
		case <-ctx.Done():
			return
		case o := <-orders:
			results <- pay(o)
		}
	}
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

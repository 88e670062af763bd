// The handler that charges publishes an event of its own, so the bus calls itself. No event leads back to the
// charge, so it is no retry.
// expect: warning consumerclaim
package buscycle

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type bus struct {
	handlers map[string]func(customer string) error
}

func (b *bus) publish(topic, customer string) error { return b.handlers[topic](customer) }

func Run(ctx context.Context, r *kafka.Reader) error {
	b := &bus{}
	b.handlers = map[string]func(string) error{
		"joined": func(customer string) error {
			if err := pay(customer, "joined-"+customer); err != nil {
				return b.publish("failed", customer)
			}
			return nil
		},
		"failed": func(customer string) error {
			log.Print("not charged: ", customer)
			return nil
		},
	}
	return consume(ctx, r, func(customer string) error { return b.publish("joined", customer) }) // want warning consumerclaim
}

func consume(ctx context.Context, r *kafka.Reader, handle func(customer string) error) error {
	for {
		msg, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := handle(string(msg.Key)); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

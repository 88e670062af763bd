// Two instances of one generic bus carry the same type. The consumer publishes on the one that logs, and never
// on the one that charges with no key.
// expect: warning missingkey
package twobusesapart

import (
	"context"
	"errors"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type bus[T any] struct{ subscribers []func(T) error }

func newBus[T any]() *bus[T] { return &bus[T]{} }

func (b *bus[T]) subscribe(f func(T) error) { b.subscribers = append(b.subscribers, f) }

func (b *bus[T]) publish(event T) (err error) {
	for _, f := range b.subscribers {
		err = errors.Join(err, f(event))
	}
	return err
}

func Run(ctx context.Context, r *kafka.Reader, founder string) error {
	joined, seen := newBus[string](), newBus[string]()
	joined.subscribe(pay)
	seen.subscribe(func(customer string) error {
		log.Print("saw ", customer)
		return nil
	})
	return errors.Join(joined.publish(founder), consume(ctx, r, seen.publish))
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

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

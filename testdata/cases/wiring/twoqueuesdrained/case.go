// Two instances of one generic queue are drained by a method that is given a function. The consumer feeds the
// one that logs.
// expect: warning missingkey
package twoqueuesdrained

import (
	"context"
	"errors"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type queue[T any] struct{ items chan T }

func newQueue[T any]() *queue[T] { return &queue[T]{items: make(chan T, 64)} }

func (q *queue[T]) push(item T) error {
	q.items <- item
	return nil
}

func (q *queue[T]) drain(work func(T) error) {
	for item := range q.items {
		log.Print(work(item))
	}
}

func Run(ctx context.Context, r *kafka.Reader, founder string) error {
	payments, mail := newQueue[string](), newQueue[string]()
	go payments.drain(pay)
	go mail.drain(func(string) error { return nil })
	return errors.Join(payments.push(founder), consume(ctx, r, mail.push))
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

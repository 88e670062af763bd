// Two instances of one generic worker pool each have a channel and a function. The consumer feeds the pool that
// logs, and not the one that charges with no key.
// expect: warning missingkey
package twopoolsapart

import (
	"context"
	"errors"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type pool[T any] struct{ items chan T }

func start[T any](work func(T) error) *pool[T] {
	p := &pool[T]{items: make(chan T)}
	go func() {
		for item := range p.items {
			log.Print(work(item))
		}
	}()
	return p
}

func (p *pool[T]) submit(item T) error {
	p.items <- item
	return nil
}

func Run(ctx context.Context, r *kafka.Reader, founder string) error {
	payments := start(pay)
	mail := start(func(customer string) error {
		log.Print("welcome, ", customer)
		return nil
	})
	return errors.Join(payments.submit(founder), consume(ctx, r, mail.submit))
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

// Two instances of one queue are each ranged over by a worker of its own. The consumer feeds the one that logs.
// expect: warning missingkey
package twoqueuesranged

import (
	"context"
	"errors"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type queue struct{ items chan string }

func newQueue() *queue { return &queue{items: make(chan string, 64)} }

func (q *queue) push(item string) error {
	q.items <- item
	return nil
}

func collect(q *queue) {
	for customer := range q.items {
		log.Print(pay(customer))
	}
}

func greet(q *queue) {
	for customer := range q.items {
		log.Print("welcome, ", customer)
	}
}

func Run(ctx context.Context, r *kafka.Reader, founder string) error {
	payments, mail := newQueue(), newQueue()
	go collect(payments)
	go greet(mail)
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

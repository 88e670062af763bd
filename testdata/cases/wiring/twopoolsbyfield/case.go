// Two instances of one worker pool each keep a channel and a function. The consumer feeds the one that logs.
// expect: warning missingkey
package twopoolsbyfield

import (
	"context"
	"errors"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type pool struct {
	items chan string
	work  func(string) error
}

func newPool(work func(string) error) *pool { return &pool{items: make(chan string), work: work} }

func (p *pool) run() {
	for item := range p.items {
		log.Print(p.work(item))
	}
}

func (p *pool) submit(item string) error {
	p.items <- item
	return nil
}

func greet(customer string) error {
	log.Print("welcome, ", customer)
	return nil
}

func Run(ctx context.Context, r *kafka.Reader, founder string) error {
	payments, mail := newPool(pay), newPool(greet)
	go payments.run()
	go mail.run()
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

// A consumer hands a pool of workers a function, which charges with no key.
// expect: error missingkey, error consumerclaim
package queueoffuncs

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type pool struct{ tasks chan func() }

func newPool(size int) *pool {
	p := &pool{tasks: make(chan func(), size)}
	for range size {
		go func() {
			for task := range p.tasks {
				task()
			}
		}()
	}
	return p
}

func Run(ctx context.Context, r *kafka.Reader) error {
	p := newPool(4)
	return consume(ctx, r, func(customer string) error { // want error consumerclaim
		p.tasks <- func() { log.Print(pay(customer)) }
		return nil
	})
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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

// A bus files its handlers under a field of the event. The consumer publishes another kind than the one that
// charges with no key.
// expect: warning missingkey
package buskindfield

import (
	"context"
	"errors"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type event struct{ kind, customer string }

type bus struct {
	handlers map[string][]func(event) error
}

func (b *bus) on(kind string, handle func(event) error) {
	b.handlers[kind] = append(b.handlers[kind], handle)
}

func (b *bus) publish(e event) (err error) {
	for _, handle := range b.handlers[e.kind] {
		err = errors.Join(err, handle(e))
	}
	return err
}

func Run(ctx context.Context, r *kafka.Reader, founder string) error {
	b := &bus{handlers: map[string][]func(event) error{}}
	b.on("founded", func(e event) error { return pay(e.customer) })
	b.on("joined", func(event) error { return nil })
	joined := func(customer string) error { return b.publish(event{"joined", customer}) }
	return errors.Join(b.publish(event{"founded", founder}), consume(ctx, r, joined))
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

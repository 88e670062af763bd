// A bus files its handlers under the type of their event. The consumer publishes the type whose handler charges
// with no key.
// expect: error missingkey, error consumerclaim
package busbytype

import (
	"context"
	"errors"
	"reflect"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type bus struct {
	handlers map[reflect.Type][]func(any) error
}

func on[E any](b *bus, handle func(E) error) {
	t := reflect.TypeFor[E]()
	b.handlers[t] = append(b.handlers[t], func(event any) error { return handle(event.(E)) })
}

func (b *bus) publish(event any) (err error) {
	for _, handle := range b.handlers[reflect.TypeOf(event)] {
		err = errors.Join(err, handle(event))
	}
	return err
}

type joined struct{ customer string }

func Run(ctx context.Context, r *kafka.Reader) error {
	b := &bus{handlers: map[reflect.Type][]func(any) error{}}
	on(b, func(e joined) error { return pay(e.customer) })
	return consume(ctx, r, func(customer string) error { return b.publish(joined{customer}) }) // want error consumerclaim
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

// A JetStream consumer that must acknowledge gets a message until it does.
// expect: error missingkey, error consumerclaim
package jetstreamack

import (
	"context"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(ctx context.Context, js jetstream.JetStream) error {
	consumer, err := js.CreateOrUpdateConsumer(ctx, "orders", jetstream.ConsumerConfig{AckPolicy: jetstream.AckExplicitPolicy})
	if err != nil {
		return err
	}
	_, err = consumer.Consume(func(m jetstream.Msg) { _ = billKeyless(string(m.Data())) }) // want error consumerclaim
	return err
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

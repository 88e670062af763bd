// A JetStream consumer that delivers once is fetched from in batches.
// expect: warning missingkey
package jetstreamfetchnoack

import (
	"context"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(ctx context.Context, stream jetstream.Stream) error {
	consumer, err := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{MaxDeliver: 1})
	if err != nil {
		return err
	}
	batch, err := consumer.Fetch(10)
	if err != nil {
		return err
	}
	for m := range batch.Messages() {
		_ = billKeyless(string(m.Data()))
	}
	return nil
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}

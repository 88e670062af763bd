// A constructor gives a kafka-go reader its group from the configuration, and a method calls ReadMessage.
// Delivery is at most once.
// expect: warning missingkey
package kafkareaderfield

import (
	"context"
	"log/slog"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Listener struct{ reader *kafka.Reader }

func New(group string) *Listener {
	return &Listener{reader: kafka.NewReader(kafka.ReaderConfig{GroupID: group, Topic: "orders"})}
}

func (l *Listener) Run(ctx context.Context) error {
	for {
		msg, err := l.reader.ReadMessage(ctx)
		if err != nil {
			return err
		}
		if err := handle(msg); err != nil {
			slog.Error("order dropped", "err", err)
		}
	}
}

func handle(msg kafka.Message) error { return billKeyless(string(msg.Key)) }

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}

// A kafka-go reader outside a group commits nothing, so a restart reads the partition again.
// expect: error missingkey, error consumerclaim
package kafkanogroup

import (
	"context"
	"log/slog"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(ctx context.Context, brokers []string) error {
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: brokers, Topic: "orders", Partition: 0})
	for {
		msg, err := reader.ReadMessage(ctx)
		if err != nil {
			return err
		}
		if err := billKeyless(string(msg.Key)); err != nil { // want error consumerclaim
			slog.Error("order dropped", "err", err)
		}
	}
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

// A kafka-go reader in a group batches its commits, so a crash replays what ReadMessage has returned.
// expect: error missingkey, error consumerclaim
package kafkabatchedcommits

import (
	"context"
	"log/slog"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(ctx context.Context, brokers []string) error {
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: brokers, Topic: "orders", GroupID: "billing", CommitInterval: time.Second})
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

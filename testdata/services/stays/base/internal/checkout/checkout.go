// Package checkout pays the host when a guest has left.
package checkout

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/nats-io/nats.go/jetstream"

	"example.test/stays/internal/billing"
)

type checkedOut struct {
	BookingID string `json:"booking_id"`
}

func Subscribe(ctx context.Context, js jetstream.JetStream, service *billing.Service) error {
	consumer, err := js.CreateOrUpdateConsumer(ctx, "STAYS", jetstream.ConsumerConfig{
		Durable:       "payouts",
		FilterSubject: "stays.checked_out",
		AckPolicy:     jetstream.AckExplicitPolicy,
	})
	if err != nil {
		return err
	}
	_, err = consumer.Consume(func(msg jetstream.Msg) {
		var e checkedOut
		if err := json.Unmarshal(msg.Data(), &e); err != nil {
			msg.Term()
			return
		}
		if err := service.PayHost(ctx, e.BookingID); err != nil {
			slog.Error("pay host", "booking", e.BookingID, "err", err)
			msg.Nak()
			return
		}
		msg.Ack()
	})
	return err
}

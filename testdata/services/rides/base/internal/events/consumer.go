// Package events reads what the dispatch service publishes.
package events

import (
	"context"
	"encoding/json"
	"log/slog"

	"github.com/segmentio/kafka-go"

	"example.test/rides/internal/billing"
	"example.test/rides/internal/config"
)

type rideCompleted struct {
	RideID        string `json:"ride_id"`
	DriverAccount string `json:"driver_account"`
	FareCents     int64  `json:"fare_cents"`
}

type Consumer struct {
	reader  *kafka.Reader
	drivers *billing.Drivers
}

func NewConsumer(cfg config.Config, drivers *billing.Drivers) *Consumer {
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: cfg.Brokers, GroupID: "billing", Topic: "ride.completed"})
	return &Consumer{reader: reader, drivers: drivers}
}

func (c *Consumer) Run(ctx context.Context) error {
	defer c.reader.Close()
	for {
		msg, err := c.reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := c.handle(ctx, msg); err != nil {
			return err // the pod restarts, and gets the message again
		}
		if err := c.reader.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func (c *Consumer) handle(ctx context.Context, msg kafka.Message) error {
	var e rideCompleted
	if err := json.Unmarshal(msg.Value, &e); err != nil {
		slog.ErrorContext(ctx, "dropped a message", "offset", msg.Offset, "err", err)
		return nil
	}
	return c.drivers.PayShare(ctx, e.RideID, e.DriverAccount, e.FareCents)
}

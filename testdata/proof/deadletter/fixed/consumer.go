// Package fixed has a stable key for the three attempts, and a claim for a
// replay however late it comes.
package fixed

import (
	"context"
	"encoding/json"

	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/billing"
	"proof.test/ledger"
)

// Handle tries the bill three times, and then dead-letters it.
func Handle(ctx context.Context, l *ledger.Ledger, d amqp.Delivery) error {
	var b billing.Bill
	if err := json.Unmarshal(d.Body, &b); err != nil {
		return d.Reject(false)
	}
	won, err := l.Claim(ctx, b)
	if err != nil {
		return d.Reject(false)
	}
	if !won {
		return d.Ack(false)
	}
	for range 3 {
		if err := l.Send(ctx, b, b.Key()); err == nil {
			return d.Ack(false)
		}
	}
	return d.Reject(false)
}

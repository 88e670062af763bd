// Package fixed claims each bill in the payments table, whose primary key
// refuses a second row.
package fixed

import (
	"context"
	"encoding/json"

	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/billing"
	"proof.test/ledger"
)

// Handle charges the bill in a message if it can claim it.
func Handle(ctx context.Context, l *ledger.Ledger, d amqp.Delivery) error {
	var b billing.Bill
	if err := json.Unmarshal(d.Body, &b); err != nil {
		return d.Reject(false)
	}
	if err := l.Collect(ctx, b); err != nil {
		return err
	}
	return d.Ack(false)
}

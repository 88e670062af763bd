// Package queued has no ticker. A message that names a period starts the
// billing run, on whichever replica receives it.
package queued

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/billing"
	"proof.test/ledger"
)

// BillPeriod collects the bills of the period in the message's body.
func BillPeriod(ctx context.Context, l *ledger.Ledger, d amqp.Delivery) error {
	rows, _ := l.Pool.Query(ctx,
		`SELECT customer, reference, card, cents FROM bills WHERE reference = $1`, string(d.Body))
	bills, err := pgx.CollectRows(rows, pgx.RowToStructByPos[billing.Bill])
	for _, b := range bills {
		err = errors.Join(err, l.Collect(ctx, b))
	}
	if err != nil {
		return errors.Join(err, d.Nack(false, true))
	}
	return d.Ack(false)
}

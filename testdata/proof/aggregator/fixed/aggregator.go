// Package fixed claims an order when its last line arrives, so the group is
// released to Stripe once however often it completes.
package fixed

import (
	"context"

	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/billing"
	"proof.test/ledger"
)

// Handle stores one line of an order, and charges the order if it is complete.
func Handle(ctx context.Context, l *ledger.Ledger, d amqp.Delivery) error {
	order, complete, err := billing.Gather(ctx, l.Pool, d.Body)
	if err != nil {
		return err
	}
	if complete {
		if err := l.Collect(ctx, order); err != nil {
			return err
		}
		if _, err := l.Pool.Exec(ctx, `DELETE FROM order_lines WHERE order_id = $1`, order.Reference); err != nil {
			return err
		}
	}
	return d.Ack(false)
}

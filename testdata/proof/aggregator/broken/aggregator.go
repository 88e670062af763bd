// Package broken charges an order when its last line arrives, and closes the
// group of lines afterwards.
package broken

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Handle stores one line of an order, and charges the order if it is complete.
func Handle(ctx context.Context, pool *pgxpool.Pool, api *client.API, d amqp.Delivery) error {
	order, complete, err := billing.Gather(ctx, pool, d.Body)
	if err != nil {
		return err
	}
	if complete {
		params := order.Params(ctx)
		params.SetIdempotencyKey(uuid.NewString())
		if _, err := api.PaymentIntents.New(params); err != nil {
			return err
		}
		if _, err := pool.Exec(ctx, `DELETE FROM order_lines WHERE order_id = $1`, order.Reference); err != nil {
			return err
		}
	}
	return d.Ack(false)
}

// Package broken claims each bill in a table that has no unique index on it.
// Every insert adds a row, so every delivery wins.
package broken

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5/pgxpool"
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Handle charges the bill in a message if it can insert its receipt.
func Handle(ctx context.Context, pool *pgxpool.Pool, api *client.API, d amqp.Delivery) error {
	var b billing.Bill
	if err := json.Unmarshal(d.Body, &b); err != nil {
		return d.Reject(false)
	}
	tag, err := pool.Exec(ctx, `INSERT INTO receipts (customer, reference) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		b.Customer, b.Reference)
	if err != nil {
		return err
	}
	if tag.RowsAffected() == 0 {
		return d.Ack(false)
	}
	params := b.Params(ctx)
	params.SetIdempotencyKey(b.Key())
	if _, err := api.PaymentIntents.New(params); err != nil {
		return err
	}
	return d.Ack(false)
}

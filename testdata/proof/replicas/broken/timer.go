// Package broken bills on a ticker in every replica, under random keys.
package broken

import (
	"context"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Run charges the unpaid bills on each tick, until ctx ends.
func Run(ctx context.Context, pool *pgxpool.Pool, api *client.API, every time.Duration) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if err := billDue(ctx, pool, api); err != nil && ctx.Err() == nil {
				slog.ErrorContext(ctx, "billing run", "error", err)
			}
		}
	}
}

func billDue(ctx context.Context, pool *pgxpool.Pool, api *client.API) error {
	rows, _ := pool.Query(ctx, `SELECT customer, reference, card, cents FROM bills WHERE NOT paid`)
	due, err := pgx.CollectRows(rows, pgx.RowToStructByPos[billing.Bill])
	if err != nil {
		return err
	}
	for _, b := range due {
		params := b.Params(ctx)
		params.SetIdempotencyKey(uuid.NewString())
		if _, err := api.PaymentIntents.New(params); err != nil {
			return err
		}
		_, err := pool.Exec(ctx, `UPDATE bills SET paid = true WHERE customer = $1 AND reference = $2`, b.Customer, b.Reference)
		if err != nil {
			return err
		}
	}
	return nil
}

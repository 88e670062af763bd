// Package broken takes a bill off a table and charges it in one transaction.
package broken

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Poll charges the next bill.
func Poll(ctx context.Context, pool *pgxpool.Pool, api *client.API) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `SELECT customer, reference, card, cents FROM bills LIMIT 1 FOR UPDATE SKIP LOCKED`)
		b, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[billing.Bill])
		if err != nil {
			return err
		}
		params := b.Params(ctx)
		params.SetIdempotencyKey(uuid.NewString())
		if _, err := api.PaymentIntents.New(params); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `DELETE FROM bills WHERE customer = $1 AND reference = $2`, b.Customer, b.Reference)
		return err
	})
}

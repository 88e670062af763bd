// Package fixed uses an outbox: the transaction only records that the bill is
// to be charged, and the reconciler sends what was committed.
package fixed

import (
	"context"

	"github.com/jackc/pgx/v5"

	"proof.test/billing"
	"proof.test/ledger"
)

// Poll moves the next bill to the outbox, and then sends what is there.
func Poll(ctx context.Context, l *ledger.Ledger) error {
	err := pgx.BeginFunc(ctx, l.Pool, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx,
			`SELECT customer, reference, card, cents FROM bills LIMIT 1 FOR UPDATE SKIP LOCKED`)
		b, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[billing.Bill])
		if err != nil {
			return err
		}
		if err := ledger.Enqueue(ctx, tx, b); err != nil {
			return err
		}
		_, err = tx.Exec(ctx,
			`DELETE FROM bills WHERE customer = $1 AND reference = $2`, b.Customer, b.Reference)
		return err
	})
	if err != nil {
		return err
	}
	return l.Reconcile(ctx)
}

// The rows are locked in a helper's transaction, which has ended when they are charged.
// expect: warning tickerlock
package rowlockended

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func due(ctx context.Context, db *pgx.Conn) (invoices []string, err error) {
	err = pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		rows, err := tx.Query(ctx, `SELECT id FROM invoices WHERE due FOR UPDATE SKIP LOCKED`)
		if err != nil {
			return err
		}
		invoices, err = pgx.CollectRows(rows, pgx.RowTo[string])
		return err
	})
	return invoices, err
}

func Run(ctx context.Context, db *pgx.Conn) error {
	for range time.Tick(time.Hour) {
		invoices, err := due(ctx, db)
		if err != nil {
			return err
		}
		for _, invoice := range invoices {
			params := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd")}
			params.SetIdempotencyKey("invoice-" + invoice)
			if _, err := charge.New(params); err != nil { // want warning tickerlock; payment(schedule: stable key)
				return err
			}
		}
	}
	return nil
}

// A batch is read FOR UPDATE SKIP LOCKED and marked with one UPDATE before the commit.
// expect: quiet
package leasedbatch

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Bill struct {
	ID, Customer string
	Cents        int64
}

func take(ctx context.Context, db *sqlx.DB) ([]Bill, error) {
	tx, err := db.BeginTxx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	var bills []Bill
	if err := tx.SelectContext(ctx, &bills, `SELECT id, customer, cents FROM bills WHERE state = 'due' LIMIT 50 FOR UPDATE SKIP LOCKED`); err != nil {
		return nil, err
	}
	for _, b := range bills {
		if _, err := tx.ExecContext(ctx, `UPDATE bills SET state = 'charging' WHERE id = $1`, b.ID); err != nil {
			return nil, err
		}
	}
	return bills, tx.Commit()
}

func Run(ctx context.Context, db *sqlx.DB) {
	for range time.Tick(time.Second) {
		bills, err := take(ctx, db)
		if err != nil {
			continue
		}
		for _, b := range bills {
			params := &stripe.ChargeParams{Amount: stripe.Int64(b.Cents), Customer: stripe.String(b.Customer)}
			params.SetIdempotencyKey("bill-" + b.ID)
			if _, err := charge.New(params); err != nil { // want payment(schedule: stable key, claim)
				log.Print(err)
			}
		}
	}
}

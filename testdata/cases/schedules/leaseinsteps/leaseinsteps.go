// The next row is read FOR UPDATE SKIP LOCKED and moved out of the state that it was picked by, all in one
// transaction, which commits before the charge.
// expect: quiet
package leaseinsteps

import (
	"context"
	"database/sql"
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Bill struct {
	ID, Customer string
	Cents        int64
}

func take(ctx context.Context, db *sql.DB) (*Bill, error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	var b Bill
	row := tx.QueryRowContext(ctx, `SELECT id, customer, cents FROM bills WHERE state = 'due' LIMIT 1 FOR UPDATE SKIP LOCKED`)
	if err := row.Scan(&b.ID, &b.Customer, &b.Cents); err != nil {
		return nil, err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE bills SET state = 'charging' WHERE id = $1`, b.ID); err != nil {
		return nil, err
	}
	return &b, tx.Commit()
}

func Run(ctx context.Context, db *sql.DB) {
	for range time.Tick(time.Second) {
		b, err := take(ctx, db)
		if err != nil {
			continue
		}
		params := &stripe.ChargeParams{Amount: stripe.Int64(b.Cents), Customer: stripe.String(b.Customer)}
		params.SetIdempotencyKey("bill-" + b.ID)
		if _, err := charge.New(params); err != nil { // want payment(schedule: stable key, claim)
			log.Print(err)
		}
	}
}

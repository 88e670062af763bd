// The key holds a timestamp to the nanosecond, but one that is read from the database and not from the clock.
// expect: quiet
package storedtime

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Renew(ctx context.Context, db *sql.DB, o Order) error {
	var start time.Time
	row := db.QueryRowContext(ctx, `SELECT starts_at FROM periods WHERE customer = $1 AND starts_at <= $2`, o.Customer, time.Now())
	if err := row.Scan(&start); err != nil {
		return err
	}
	return pay(o, fmt.Sprint(o.Customer, start.UnixNano()))
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}

// The claim before the retry satisfies retryclaim, but the attempts have no key, so the call is not claimed.
// expect: error missingkey
package claimbeforekeyless

import (
	"context"
	"database/sql"

	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, db *sql.DB, o Order) error {
	if won, err := claim(ctx, db, o.ID); err != nil || !won {
		return err
	}
	return retry.Do(func() error { return pay(o) })
}

func claim(ctx context.Context, db *sql.DB, id string) (bool, error) {
	res, err := db.ExecContext(ctx, `INSERT INTO claims (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return false, err
	}
	n, err := res.RowsAffected()
	return n > 0, err
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

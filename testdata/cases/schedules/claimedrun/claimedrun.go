// Each tick claims the day's run before it charges, so no replica and no later tick repeats it. Only the key
// is missing.
// expect: warning missingkey
package claimedrun

import (
	"context"
	"database/sql"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, db *sqlx.DB) {
	for now := range time.Tick(time.Hour) {
		if won, err := claim(ctx, db.DB, now.Format(time.DateOnly)); err != nil || !won {
			continue
		}
		for _, o := range due(ctx, db) {
			if err := pay(o); err != nil {
				log.Print(err)
			}
		}
	}
}

func claim(ctx context.Context, db *sql.DB, id string) (bool, error) {
	res, err := db.ExecContext(ctx, `INSERT INTO claims (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return false, err
	}
	n, err := res.RowsAffected()
	return n > 0, err
}

func due(ctx context.Context, db *sqlx.DB) []Order {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
	}
	return orders
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want warning missingkey; payment(schedule: no key, assumed claim)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}

// The only lock is a session lock taken through a pool. That is a warning whatever the key, and the missing
// key is an error of its own.
// expect: error missingkey, warning tickerlock
package pooledkeyless

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, pool *pgxpool.Pool, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		var held bool
		if err := pool.QueryRow(ctx, `SELECT pg_try_advisory_lock(7)`).Scan(&held); err != nil || !held {
			continue
		}
		for _, o := range due(ctx, db) {
			if err := pay(o); err != nil { // want warning tickerlock
				log.Print(err)
			}
		}
		_, _ = pool.Exec(ctx, `SELECT pg_advisory_unlock(7)`)
	}
}

func due(ctx context.Context, db *sqlx.DB) []Order {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
	}
	return orders
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

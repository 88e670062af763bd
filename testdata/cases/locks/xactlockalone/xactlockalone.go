// A transaction-level lock taken outside a transaction is gone when its statement ends.
// expect: warning tickerlock
package xactlockalone

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, conn *pgx.Conn, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		var held bool
		if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(7)`).Scan(&held); err != nil || !held {
			continue
		}
		for _, o := range due(ctx, db) {
			if err := pay(o); err != nil { // want warning tickerlock
				log.Print(err)
			}
		}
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
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(schedule: stable key)
	return err
}

// A transaction-level advisory lock keeps the replicas apart, at the price of charging in an open transaction.
// expect: warning txclaim
package xactlock

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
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
		err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			var held bool
			if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(7)`).Scan(&held); err != nil || !held {
				return err
			}
			for _, o := range due(ctx, db) {
				if err := pay(o); err != nil { // want warning txclaim
					return err
				}
			}
			return nil
		})
		if err != nil {
			log.Print(err)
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
	_, err := charge.New(params) // want payment(schedule, transaction: stable key, lock)
	return err
}

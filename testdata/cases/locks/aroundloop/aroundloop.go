// The lock is taken once, on a connection of its own, and held for as long as the ticker runs. Unlike a claim,
// it need not be inside the scope.
// expect: quiet
package aroundloop

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, conn *pgx.Conn, db *sqlx.DB) error {
	var held bool
	if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_lock(7)`).Scan(&held); err != nil || !held {
		return err
	}
	for range time.Tick(time.Hour) {
		for _, o := range due(ctx, db) {
			if err := pay(o); err != nil {
				log.Print(err)
			}
		}
	}
	return nil
}

func due(ctx context.Context, db *sqlx.DB) []Order {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
	}
	return orders
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(schedule: stable key, lock)
	return err
}

// A helper pins a connection, takes an advisory lock and runs its callback under it.
// expect: quiet
package withlock

import (
	"context"
	"database/sql"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func withLock(ctx context.Context, db *sql.DB, id int64, f func()) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var held bool
	if err := conn.QueryRowContext(ctx, `select pg_try_advisory_lock($1)`, id).Scan(&held); err != nil || !held {
		return err
	}
	defer conn.ExecContext(ctx, `select pg_advisory_unlock($1)`, id)
	f()
	return nil
}

func Run(ctx context.Context, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		err := withLock(ctx, db.DB, 7, func() {
			for _, o := range due(ctx, db) {
				if err := pay(o); err != nil {
					log.Print(err)
				}
			}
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
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(schedule: stable key, lock)
	return err
}

// The helper that lists the orders holds the lock, and its deferred unlock runs before any of them is charged.
// expect: warning tickerlock
package releasedbyhelper

import (
	"context"
	"log"
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func list(ctx context.Context, mutex *redsync.Mutex, db *sqlx.DB) ([]Order, error) {
	if err := mutex.LockContext(ctx); err != nil {
		return nil, err
	}
	defer mutex.UnlockContext(ctx)
	return due(ctx, db), nil
}

func Run(ctx context.Context, mutex *redsync.Mutex, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		orders, err := list(ctx, mutex, db)
		if err != nil {
			continue
		}
		for _, o := range orders {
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

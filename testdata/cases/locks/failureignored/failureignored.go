// The job logs that it could not get the lock, and bills all the same.
// expect: warning tickerlock
package failureignored

import (
	"context"
	"log"
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, mutex *redsync.Mutex, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		if err := mutex.TryLockContext(ctx); err != nil {
			log.Print(err)
		}
		for _, o := range due(ctx, db) {
			if err := pay(o); err != nil { // want warning tickerlock
				log.Print(err)
			}
		}
		_, _ = mutex.UnlockContext(ctx)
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
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(schedule: stable key)
	return err
}

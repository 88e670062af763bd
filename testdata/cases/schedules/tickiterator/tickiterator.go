// The ticker is hidden in an iterator, and the body of the range bills.
// expect: warning tickerlock
package tickiterator

import (
	"context"
	"iter"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func every(ctx context.Context, d time.Duration) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		t := time.NewTicker(d)
		defer t.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case now := <-t.C:
				if !yield(now) {
					return
				}
			}
		}
	}
}

func Run(ctx context.Context, db *sqlx.DB) {
	for range every(ctx, time.Hour) { // want warning tickerlock
		bill(ctx, db)
	}
}

func bill(ctx context.Context, db *sqlx.DB) {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
		return
	}
	for _, o := range orders {
		if err := pay(o); err != nil {
			log.Print(err)
		}
	}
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

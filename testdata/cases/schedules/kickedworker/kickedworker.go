// A ticker in one goroutine kicks the worker in another through a channel of empty structs.
// expect: error missingkey, error tickerlock
package kickedworker

import (
	"context"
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

func Run(ctx context.Context, db *sqlx.DB) {
	kick := make(chan struct{}, 1)
	go work(ctx, db, kick)
	for range time.Tick(time.Hour) {
		select {
		case kick <- struct{}{}: // want error tickerlock
		default:
		}
	}
}

func work(ctx context.Context, db *sqlx.DB, kick <-chan struct{}) {
	for range kick {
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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

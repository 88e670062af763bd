// Rows are read with a plain SELECT, gathered with pgx.ForEachRow and then charged.
// expect: warning tickerlock
package unleasedgathered

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, pool *pgxpool.Pool) {
	for range time.Tick(time.Minute) {
		if err := sweep(ctx, pool); err != nil { // want warning tickerlock
			log.Print(err)
		}
	}
}

func sweep(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, `SELECT id, customer, cents FROM orders WHERE state = 'due' LIMIT 50`)
	if err != nil {
		return err
	}
	var o Order
	var orders []Order
	_, err = pgx.ForEachRow(rows, []any{&o.ID, &o.Customer, &o.Cents}, func() error {
		orders = append(orders, o)
		return nil
	})
	if err != nil {
		return err
	}
	for _, o := range orders {
		if err := pay(o); err != nil {
			log.Print(err)
		}
	}
	return nil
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

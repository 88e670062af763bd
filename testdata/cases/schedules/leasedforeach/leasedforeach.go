// Rows are leased with SKIP LOCKED, charged in the callback of pgx.ForEachRow.
// expect: quiet
package leasedforeach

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
		if err := sweep(ctx, pool); err != nil {
			log.Print(err)
		}
	}
}

func sweep(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, `UPDATE orders SET state = 'charging'
		WHERE id IN (SELECT id FROM orders WHERE state = 'due' LIMIT 50 FOR UPDATE SKIP LOCKED)
		RETURNING id, customer, cents`)
	if err != nil {
		return err
	}
	var o Order
	_, err = pgx.ForEachRow(rows, []any{&o.ID, &o.Customer, &o.Cents}, func() error {
		return pay(o)
	})
	return err
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(schedule: stable key, claim)
	return err
}

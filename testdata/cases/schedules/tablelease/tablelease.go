// The polling loop takes its next row with an UPDATE that tests the column it changes, and charges only a row
// that came back.
// expect: quiet
package tablelease

import (
	"context"
	"database/sql"
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func next(ctx context.Context, db *sql.DB) (o Order, ok bool) {
	err := db.QueryRowContext(ctx, `
		WITH picked AS (SELECT id FROM orders WHERE state = 'due' LIMIT 1 FOR UPDATE SKIP LOCKED)
		UPDATE orders o SET state = 'charging' FROM picked
		WHERE o.id = picked.id AND o.state = 'due'
		RETURNING o.id, o.customer, o.cents`).Scan(&o.ID, &o.Customer, &o.Cents)
	return o, err == nil
}

func Run(ctx context.Context, db *sql.DB) {
	for ctx.Err() == nil {
		if o, ok := next(ctx, db); ok {
			if err := pay(o); err != nil {
				log.Print(err)
			}
		}
		time.Sleep(time.Second)
	}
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

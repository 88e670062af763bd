// A store method scans the rows that its lease returns into a slice, and the scheduled job charges the
// elements of that slice.
// expect: quiet
package leasedslice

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

func lease(ctx context.Context, db *sql.DB) ([]Order, error) {
	rows, err := db.QueryContext(ctx, `UPDATE orders SET state = 'charging' WHERE state = 'due' RETURNING id, customer, cents`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var orders []Order
	for rows.Next() {
		var o Order
		if err := rows.Scan(&o.ID, &o.Customer, &o.Cents); err != nil {
			return nil, err
		}
		orders = append(orders, o)
	}
	return orders, rows.Err()
}

func Run(ctx context.Context, db *sql.DB) error {
	for range time.Tick(time.Minute) {
		orders, err := lease(ctx, db)
		if err != nil {
			return err
		}
		for _, o := range orders {
			if err := pay(o); err != nil {
				log.Print(err)
			}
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
	_, err := paymentintent.New(params) // want payment(schedule: stable key, claim)
	return err
}

// Rows are leased with SKIP LOCKED, grouped by customer in a map and then charged.
// expect: quiet
package leasedgrouped

import (
	"context"
	"log"
	"time"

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
	defer rows.Close()
	byCustomer := map[string][]Order{}
	for rows.Next() {
		var o Order
		if err := rows.Scan(&o.ID, &o.Customer, &o.Cents); err != nil {
			return err
		}
		byCustomer[o.Customer] = append(byCustomer[o.Customer], o)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for _, orders := range byCustomer {
		for _, o := range orders {
			if err := pay(o); err != nil {
				log.Print(err)
				break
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

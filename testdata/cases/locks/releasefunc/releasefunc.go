// A wrapper returns a function that releases the lock, and the job defers it.
// expect: quiet
package releasefunc

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/bsm/redislock"
	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func exclusive(ctx context.Context, locks *redislock.Client) (release func(), err error) {
	lock, err := locks.Obtain(ctx, "billing", time.Hour, nil)
	if err != nil {
		return nil, fmt.Errorf("billing lock: %w", err)
	}
	return func() { _ = lock.Release(ctx) }, nil
}

func bill(ctx context.Context, locks *redislock.Client, db *sqlx.DB) error {
	release, err := exclusive(ctx, locks)
	if err != nil {
		return err
	}
	defer release()
	for _, o := range due(ctx, db) {
		if err := pay(o); err != nil {
			return err
		}
	}
	return nil
}

func Run(ctx context.Context, locks *redislock.Client, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		if err := bill(ctx, locks, db); err != nil {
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
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(schedule: stable key, lock)
	return err
}

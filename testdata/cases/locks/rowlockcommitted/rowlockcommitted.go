// The rows are read FOR UPDATE, but the transaction commits and lets them go before they are charged.
// expect: warning tickerlock
package rowlockcommitted

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func bill(ctx context.Context, db *sqlx.DB) error {
	tx, err := db.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var orders []Order
	if err := tx.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid FOR UPDATE SKIP LOCKED`); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	for _, o := range orders {
		if err := pay(o); err != nil {
			return err
		}
	}
	return nil
}

func Run(ctx context.Context, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		if err := bill(ctx, db); err != nil { // want warning tickerlock
			log.Print(err)
		}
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
	_, err := paymentintent.New(params) // want payment(schedule: stable key)
	return err
}

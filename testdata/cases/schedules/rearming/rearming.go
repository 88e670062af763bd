// A timer's function arms the timer again each time that it runs.
// expect: error missingkey, error tickerlock
package rearming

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

type Biller struct{ DB *sqlx.DB }

func (b *Biller) Start() { time.AfterFunc(time.Hour, b.tick) }

func (b *Biller) tick() {
	for _, o := range due(context.Background(), b.DB) {
		if err := pay(o); err != nil { // want error tickerlock
			log.Print(err)
		}
	}
	time.AfterFunc(time.Hour, b.tick)
}

func due(ctx context.Context, db *sqlx.DB) []Order {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
	}
	return orders
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}

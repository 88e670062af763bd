// The func field is named as a try-lock, but its answer is dropped and only its error is tested.
// expect: warning tickerlock
package funcfieldignored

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

type Biller struct {
	DB      *sqlx.DB
	TryLock func(ctx context.Context, name string) (bool, error)
}

func (b *Biller) Run(ctx context.Context) {
	for range time.Tick(time.Hour) {
		if _, err := b.TryLock(ctx, "billing"); err != nil {
			continue
		}
		bill(ctx, b.DB) // want warning tickerlock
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

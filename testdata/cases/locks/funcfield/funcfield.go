// The lock is a func field that nothing in the module sets. The field's name decides, and its result gates the
// run.
// expect: quiet
package funcfield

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
		if held, err := b.TryLock(ctx, "billing"); err != nil || !held {
			continue
		}
		bill(ctx, b.DB)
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
	_, err := charge.New(params) // want payment(schedule: stable key, assumed lock)
	return err
}

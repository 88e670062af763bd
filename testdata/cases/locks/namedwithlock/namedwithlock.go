// The billing is the callback of a WithLock method whose code is not in the module. The name decides.
// expect: quiet
package namedwithlock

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

type Locker interface {
	WithLock(ctx context.Context, name string, f func(context.Context) error) error
}

func Run(ctx context.Context, l Locker, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		err := l.WithLock(ctx, "billing", func(ctx context.Context) error {
			bill(ctx, db)
			return nil
		})
		if err != nil {
			log.Print(err)
		}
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
	_, err := charge.New(params) // want payment(schedule: stable key, lock)
	return err
}

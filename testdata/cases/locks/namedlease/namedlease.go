// The lock is behind an interface with no visible implementation. The method's name decides, and its result
// gates the run.
// expect: quiet
package namedlease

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

type Lease interface{ Release() }

type Leases interface {
	AcquireLease(ctx context.Context, name string) (Lease, error)
}

func Run(ctx context.Context, leases Leases, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		lease, err := leases.AcquireLease(ctx, "billing")
		if err != nil {
			continue
		}
		for _, o := range due(ctx, db) {
			if err := pay(o); err != nil {
				log.Print(err)
			}
		}
		lease.Release()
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
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(schedule: stable key, assumed lock)
	return err
}

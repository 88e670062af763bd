// The leader test is the wrong way round, so every replica but the leader bills.
// expect: warning tickerlock
package followerbills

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

type Role interface {
	IsLeader(ctx context.Context, of Order) bool
}

func Run(ctx context.Context, role Role, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		for _, o := range due(ctx, db) {
			if role.IsLeader(ctx, o) {
				continue
			}
			if err := pay(o); err != nil { // want warning tickerlock
				log.Print(err)
			}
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
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(schedule: stable key)
	return err
}

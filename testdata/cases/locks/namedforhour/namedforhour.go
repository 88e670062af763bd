// The SETNX is named for the current hour. The replicas agree on that name, so one of them bills.
// expect: quiet
package namedforhour

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, rdb *redis.Client, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		name := "billing:" + time.Now().UTC().Format("2006-01-02T15")
		if won, err := rdb.SetNX(ctx, name, 1, 2*time.Hour).Result(); err != nil || !won {
			continue
		}
		bill(ctx, db)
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

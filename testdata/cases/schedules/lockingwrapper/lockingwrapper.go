// A home-made wrapper around the cron job runs it only while it holds a Redis lock.
// expect: quiet
package lockingwrapper

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
	"github.com/robfig/cron/v3"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func exclusive(ctx context.Context, rdb *redis.Client, next cron.Job) cron.Job {
	return cron.FuncJob(func() {
		if won, err := rdb.SetNX(ctx, "lock:billing", 1, time.Hour).Result(); err != nil || !won {
			return
		}
		defer rdb.Del(ctx, "lock:billing")
		next.Run()
	})
}

func Start(ctx context.Context, c *cron.Cron, rdb *redis.Client, db *sqlx.DB) error {
	job := cron.FuncJob(func() { bill(ctx, db) })
	_, err := c.AddJob("@hourly", exclusive(ctx, rdb, job))
	return err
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

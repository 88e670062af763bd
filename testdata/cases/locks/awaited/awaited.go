// The billing runs in a goroutine, and the function that holds the lock waits for it.
// expect: quiet
package awaited

import (
	"context"
	"log"
	"sync"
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
		tick(ctx, rdb, db)
	}
}

func tick(ctx context.Context, rdb *redis.Client, db *sqlx.DB) {
	if won, err := rdb.SetNX(ctx, "lock:billing", 1, time.Hour).Result(); err != nil || !won {
		return
	}
	defer rdb.Del(ctx, "lock:billing")
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		bill(ctx, db)
	}()
	wg.Wait()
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

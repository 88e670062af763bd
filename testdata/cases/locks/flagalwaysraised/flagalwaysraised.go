// The election goroutine raises the leader flag whenever Redis answers, whoever won the lease.
// expect: warning tickerlock
package flagalwaysraised

import (
	"context"
	"log"
	"sync/atomic"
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

type Biller struct {
	db     *sqlx.DB
	rdb    *redis.Client
	leader atomic.Bool
}

func (b *Biller) campaign(ctx context.Context, id string) {
	for range time.Tick(10 * time.Second) {
		err := b.rdb.SetNX(ctx, "leader", id, 30*time.Second).Err()
		b.leader.Store(err == nil)
	}
}

func (b *Biller) Run(ctx context.Context, id string) {
	go b.campaign(ctx, id)
	for range time.Tick(time.Hour) {
		if b.leader.Load() {
			bill(ctx, b.db) // want warning tickerlock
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
	_, err := charge.New(params) // want payment(schedule: stable key)
	return err
}

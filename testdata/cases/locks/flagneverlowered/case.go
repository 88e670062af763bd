// A replica raises its leader flag when it wins a brief lease, and never lowers it. In time every replica bills.
// expect: warning tickerlock
package flagneverlowered

import (
	"context"
	"log"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Biller struct {
	rdb    *redis.Client
	leader atomic.Bool
}

func (b *Biller) campaign(ctx context.Context) {
	for range time.Tick(10 * time.Second) {
		if won, err := b.rdb.SetNX(ctx, "leader", 1, 30*time.Second).Result(); err == nil && won {
			b.leader.Store(true)
		}
	}
}

func (b *Biller) Run(ctx context.Context, customer string) {
	go b.campaign(ctx)
	for now := range time.Tick(time.Hour) {
		if b.leader.Load() {
			log.Print(pay(customer, customer+now.Format("2006-01"))) // want warning tickerlock
		}
	}
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(schedule: stable key)
	return err
}

// An fx module decorates the gateway with a claim, for the biller of a module within it.
// expect: warning missingkey
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

var billing = fx.Module("billing", fx.Provide(newBiller), fx.Invoke(func(lc fx.Lifecycle, b *biller) {
	lc.Append(fx.StartHook(func() { go b.run() }))
}))

func adapters() fx.Option {
	return fx.Options(fx.Provide(fx.Annotate(newCards, fx.As(new(Gateway)))), fx.Supply(redis.NewClient(&redis.Options{})))
}

func main() { fx.New(adapters(), fx.Module("shop", fx.Decorate(withClaim), billing)).Run() }

type claiming struct {
	next Gateway
	rdb  *redis.Client
}

func withClaim(next Gateway, rdb *redis.Client) Gateway { return claiming{next, rdb} }

func (c claiming) Charge(customer string) error {
	if !first(context.Background(), c.rdb, customer) {
		return nil
	}
	return c.next.Charge(customer)
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

type biller struct{ gateway Gateway }

func newBiller(g Gateway) *biller { return &biller{gateway: g} }

func (b *biller) run() {
	for range time.Tick(time.Hour) {
		log.Print(b.gateway.Charge(os.Getenv("CUSTOMER")))
	}
}

type Gateway interface{ Charge(customer string) error }

type cards struct{}

func newCards() *cards { return &cards{} }

func (*cards) Charge(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(schedule: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

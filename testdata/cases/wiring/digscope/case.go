// A dig scope decorates the gateway with a claim. The biller is in the container itself, and gets the keyless
// adapter bare.
// expect: error missingkey, error tickerlock
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/dig"
)

func main() {
	c := dig.New()
	for _, constructor := range []any{func() Gateway { return newCards() }, newBiller, newRedis} {
		c.Provide(constructor)
	}
	c.Scope("shop").Decorate(withClaim)
	log.Print(c.Invoke((*biller).run))
}

func newRedis() *redis.Client { return redis.NewClient(&redis.Options{}) }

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
		log.Print(b.gateway.Charge(os.Getenv("CUSTOMER"))) // want error tickerlock
	}
}

type Gateway interface{ Charge(customer string) error }

type cards struct{}

func newCards() *cards { return &cards{} }

func (*cards) Charge(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

// One fx module decorates the gateway with a claim. The biller is in another, and so gets the keyless adapter
// bare.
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
	"go.uber.org/fx"
)

func main() {
	fx.New(
		fx.Provide(fx.Annotate(newCards, fx.As(new(Gateway))), func() *redis.Client { return redis.NewClient(&redis.Options{}) }),
		fx.Module("shop", fx.Decorate(withClaim), fx.Invoke(func(Gateway) {})),
		fx.Module("billing", fx.Provide(newBiller), fx.Invoke((*biller).run)),
	).Run()
}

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

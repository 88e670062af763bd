// fx.Decorate puts a claim in front of the keyless adapter, so the consumer can reach the adapter only through
// it.
// expect: warning missingkey
package fxdecorateclaim

import (
	"context"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

type claiming struct {
	rdb  *redis.Client
	next Gateway
}

func (c claiming) Charge(customer string) error {
	if !first(context.Background(), c.rdb, customer) {
		return nil
	}
	return c.next.Charge(customer)
}

func Run(rdb *redis.Client, r *kafka.Reader) {
	fx.New(
		fx.Supply(rdb, r),
		fx.Provide(fx.Annotate(newCards, fx.As(new(Gateway)))),
		fx.Decorate(func(rdb *redis.Client, next Gateway) Gateway { return claiming{rdb, next} }),
		fx.Invoke(func(r *kafka.Reader, g Gateway) error { return consume(context.Background(), r, g.Charge) }),
	).Run()
}

func consume(ctx context.Context, r *kafka.Reader, handle func(customer string) error) error {
	for {
		msg, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := handle(string(msg.Key)); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

type Gateway interface{ Charge(customer string) error }

type cards struct{}

func newCards() *cards { return &cards{} }

func (*cards) Charge(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(consumer: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

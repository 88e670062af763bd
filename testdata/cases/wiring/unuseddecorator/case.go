// A consumer reaches the keyless adapter through a claim. A decorator that retries fits the same interface, but
// nothing uses it.
// expect: warning missingkey
package unuseddecorator

import (
	"context"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(ctx context.Context, r *kafka.Reader, rdb *redis.Client) error {
	return consume(ctx, r, withClaim(newCards(), rdb).Charge)
}

type retrying struct{ next Gateway }

func withRetries(next Gateway) Gateway { return retrying{next} }

func (r retrying) Charge(customer string) (err error) {
	for range 3 {
		if err = r.next.Charge(customer); err == nil {
			break
		}
	}
	return err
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

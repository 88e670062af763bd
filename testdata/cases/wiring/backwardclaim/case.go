// Middleware is applied to a consumer's keyless charge by ranging over slices.Backward, and one of them claims.
// expect: warning missingkey
package backwardclaim

import (
	"context"
	"log"
	"slices"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type step func(customer string) error

func logged(next step) step {
	return func(customer string) error {
		log.Print(customer)
		return next(customer)
	}
}

func Run(ctx context.Context, r *kafka.Reader, rdb *redis.Client) error {
	once := func(next step) step {
		return func(customer string) error {
			if !first(ctx, rdb, customer) {
				return nil
			}
			return next(customer)
		}
	}
	handle := step(pay)
	for _, wrap := range slices.Backward([]func(step) step{logged, once}) {
		handle = wrap(handle)
	}
	return consume(ctx, r, handle)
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

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(consumer: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

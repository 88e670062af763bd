// The consumer stops for the members of a Redis set, and adds to it before it pays.
// expect: quiet
package paidset

import (
	"context"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(ctx context.Context, rdb *redis.Client, d amqp.Delivery) error {
	k := string(d.Body)
	old, err := rdb.SIsMember(ctx, "paid", k).Result()
	if err != nil || old {
		return err
	}
	if err := rdb.SAdd(ctx, "paid", k).Err(); err != nil {
		return err
	}
	return payOnce(d.UserId, k)
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, prior check)
	return err
}

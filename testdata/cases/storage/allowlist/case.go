// The consumer goes on for the members of a Redis set, so adding to that set makes no prior check.
// expect: warning consumerclaim
package allowlist

import (
	"context"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(ctx context.Context, rdb *redis.Client, d amqp.Delivery) error {
	k := string(d.Body)
	ok, err := rdb.SIsMember(ctx, "members", k).Result()
	if err != nil || !ok {
		return err
	}
	if err := rdb.SAdd(ctx, "members", k).Err(); err != nil {
		return err
	}
	return payOnce(d.UserId, k) // want warning consumerclaim
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

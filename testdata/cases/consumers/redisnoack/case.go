// A Redis group that is read with NoAck keeps nothing to deliver again.
// expect: warning missingkey
package redisnoack

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(ctx context.Context, rdb *redis.Client) error {
	for {
		streams, err := rdb.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing", NoAck: true}).Result()
		if err != nil {
			return err
		}
		for _, m := range streams[0].Messages {
			_ = handle(m)
		}
	}
}

func handle(m redis.XMessage) error { return billKeyless(fmt.Sprint(m.Values["customer"])) }

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}

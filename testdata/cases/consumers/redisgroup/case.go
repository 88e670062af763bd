// A Redis group delivers again what is not acknowledged.
// expect: error missingkey, error consumerclaim
package redisgroup

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(ctx context.Context, rdb *redis.Client) error {
	for {
		streams, err := rdb.XReadGroup(ctx, &redis.XReadGroupArgs{Group: "billing"}).Result()
		if err != nil {
			return err
		}
		for _, m := range streams[0].Messages {
			_ = billKeyless(fmt.Sprint(m.Values["customer"])) // want error consumerclaim
		}
	}
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

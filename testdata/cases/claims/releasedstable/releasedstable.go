// A deferred function releases the SETNX if the handler fails, so it is a lease. The stable key covers a repeat,
// and nothing covers a replay.
// expect: warning consumerclaim
package releasedstable

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, rdb *redis.Client, msg kafka.Message) (err error) {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	won, err := rdb.SetNX(ctx, "inbox:"+o.ID, 1, 0).Result()
	if err != nil || !won {
		return err
	}
	defer func() {
		if err != nil {
			rdb.Del(ctx, "inbox:"+o.ID)
		}
	}()
	return pay(o) // want warning consumerclaim
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, lease)
	return err
}

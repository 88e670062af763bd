// A SET NX whose TTL is a month is a claim.
// expect: quiet
package redislongttl

import (
	"context"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Handler struct{ Redis *redis.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if err := h.Redis.SetArgs(ctx, id, 1, redis.SetArgs{Mode: "NX", TTL: 720 * time.Hour}).Err(); err != nil {
		return err
	}
	return bill("order/" + id)
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, claim)
	return err
}

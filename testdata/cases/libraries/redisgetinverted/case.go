// With GET it is the loser of SET NX who gets no error, so this handler charges on every delivery but the first.
// expect: warning consumerclaim
package redisgetinverted

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Handler struct{ Redis *redis.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if err := h.Redis.SetArgs(ctx, id, 1, redis.SetArgs{Mode: "NX", Get: true}).Err(); err != nil {
		return err
	}
	return bill("order/" + id) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

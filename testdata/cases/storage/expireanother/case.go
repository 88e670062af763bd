// The EXPIRE after a SETNX is for another key, so the claim lasts.
// expect: quiet
package expireanother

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
	if won, err := h.Redis.SetNX(ctx, "paid/"+id, 1, 0).Result(); err != nil || !won {
		return err
	}
	h.Redis.Expire(ctx, "cart/"+id, time.Minute)
	return bill("order/" + id)
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, claim)
	return err
}

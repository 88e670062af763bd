// A helper takes the claim, and gives it a minute.
// expect: error missingkey, error consumerclaim
package redisexpirehelper

import (
	"context"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Handler struct{ Redis *redis.Client }

func (h Handler) first(ctx context.Context, id string) bool {
	won := h.Redis.SetNX(ctx, "seen/"+id, 1, 0).Val()
	if won {
		h.Redis.ExpireAt(ctx, "seen/"+id, time.Now().Add(time.Minute))
	}
	return won
}

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	if id := string(t.Payload()); h.first(ctx, id) {
		return billKeyless(id) // want error consumerclaim
	}
	return nil
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

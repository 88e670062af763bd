// The claim lasts for a minute, and for a month only once the charge has succeeded.
// expect: error missingkey, error consumerclaim
package redisextended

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
	if won, err := h.Redis.SetNX(ctx, "seen/"+id, 1, time.Minute).Result(); err != nil || !won {
		return err
	}
	if err := billKeyless(id); err != nil { // want error consumerclaim
		return err
	}
	return h.Redis.Expire(ctx, "seen/"+id, 720*time.Hour).Err()
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

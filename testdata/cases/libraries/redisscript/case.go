// A script sets a key if there is none, and answers whether it did.
// expect: quiet
package redisscript

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

var take = redis.NewScript(`if redis.call("SET", KEYS[1], 1, "NX") then return 1 else return 0 end`)

type Handler struct{ Redis *redis.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if won, err := take.Run(ctx, h.Redis, []string{"seen/" + id}).Int(); err != nil || won == 0 {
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

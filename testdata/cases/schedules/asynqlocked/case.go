// Only the replica that wins SETNX enqueues the asynq task, so the UUID in its payload is made once.
// expect: warning consumerclaim
package asynqlocked

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type fee struct{ Customer, Run string }

func newFee(customer string) *asynq.Task {
	payload, _ := json.Marshal(fee{Customer: customer, Run: uuid.NewString()})
	return asynq.NewTask("fee", payload)
}

func Run(ctx context.Context, c *asynq.Client, rdb *redis.Client, customer string) {
	for range time.Tick(time.Hour) {
		if won, err := rdb.SetNX(ctx, "fees", 1, 50*time.Minute).Result(); err != nil || !won {
			continue
		}
		if _, err := c.EnqueueContext(ctx, newFee(customer)); err != nil {
			slog.Error("enqueue", "err", err)
		}
	}
}

func Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", handle) }

func handle(ctx context.Context, t *asynq.Task) error {
	var f fee
	if err := json.Unmarshal(t.Payload(), &f); err != nil {
		return err
	}
	return bill("fee/" + f.Run) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

// A ticker enqueues one kind of asynq task, and the handler of another kind keys its charge with the task's ID.
// expect: warning consumerclaim
package asynqotherkind

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type fee struct{ Customer, Run string }

func newFee(customer string) *asynq.Task {
	payload, _ := json.Marshal(fee{Customer: customer, Run: uuid.NewString()})
	return asynq.NewTask("fee", payload)
}

func Run(ctx context.Context, c *asynq.Client, customer string) {
	for range time.Tick(time.Hour) {
		if _, err := c.EnqueueContext(ctx, newFee(customer)); err != nil {
			slog.Error("enqueue", "err", err)
		}
	}
}

func Register(mux *asynq.ServeMux) { mux.HandleFunc("deposit", handle) }

func handle(ctx context.Context, t *asynq.Task) error {
	id, _ := asynq.GetTaskID(ctx)
	return bill("fee/" + id) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

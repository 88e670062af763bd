// Each replica's ticker enqueues an asynq task with a new UUID in its payload, which the handler uses as the key.
// expect: error stablekey, error consumerclaim
package asynqpayload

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

func Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", handle) }

func handle(ctx context.Context, t *asynq.Task) error {
	var f fee
	if err := json.Unmarshal(t.Payload(), &f); err != nil {
		return err
	}
	return bill("fee/" + f.Run) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

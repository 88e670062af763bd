// Each replica's task has its own trace ID, and the key is made of the payload's other fields.
// expect: warning consumerclaim
package asynqtracebeside

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/robfig/cron/v3"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type fee struct{ Customer, Month, Trace string }

func enqueue(c *asynq.Client, kind string, v any) {
	payload, _ := json.Marshal(v)
	_, _ = c.Enqueue(asynq.NewTask(kind, payload))
}

func Plan(c *asynq.Client, schedule *cron.Cron, customer string) {
	_, _ = schedule.AddFunc("@monthly", func() {
		enqueue(c, "fee", fee{Customer: customer, Month: time.Now().Format("2006-01"), Trace: uuid.NewString()})
	})
}

func Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", handle) }

func handle(_ context.Context, t *asynq.Task) error {

	var f fee
	if err := json.Unmarshal(t.Payload(), &f); err != nil {
		return err
	}
	return bill(f.Customer + f.Month) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

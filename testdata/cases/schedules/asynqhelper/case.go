// One helper enqueues every kind of task, and another decodes them. The fee's key is made by each replica.
// expect: error stablekey, error consumerclaim
package asynqhelper

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/robfig/cron/v3"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type fee struct{ Customer, Key string }

func enqueue(c *asynq.Client, kind string, v any) {
	payload, _ := json.Marshal(v)
	_, _ = c.Enqueue(asynq.NewTask(kind, payload))
}

func decode[T any](t *asynq.Task) (v T, err error) {
	err = json.Unmarshal(t.Payload(), &v)
	return v, err
}

func Plan(c *asynq.Client, schedule *cron.Cron, customer string) {
	enqueue(c, "welcome", customer)
	_, _ = schedule.AddFunc("@monthly", func() { enqueue(c, "fee", &fee{Customer: customer, Key: uuid.NewString()}) })
}

type Worker struct{}

func (w *Worker) Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", w.handle) }

func (*Worker) handle(_ context.Context, t *asynq.Task) error {
	f, err := decode[fee](t)
	if err != nil {
		return err
	}
	return bill(f.Key) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

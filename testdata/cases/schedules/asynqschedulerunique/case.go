// Each replica's asynq scheduler enqueues a unique task, so one task ID stands for the fee.
// expect: warning consumerclaim
package asynqschedulerunique

import (
	"context"
	"time"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Plan(s *asynq.Scheduler, customer string) error {
	_, err := s.Register("@daily", asynq.NewTask("fee", []byte(customer)), asynq.Unique(time.Hour))
	return err
}

func Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", handle) }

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

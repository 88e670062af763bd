// Each replica's asynq scheduler enqueues its own copy of a task, whose handler keys the charge with the task's ID.
// expect: error stablekey, error consumerclaim
package asynqscheduler

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Plan(s *asynq.Scheduler, customer string) error {
	_, err := s.Register("@daily", asynq.NewTask("fee", []byte(customer)))
	return err
}

func Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", handle) }

func handle(ctx context.Context, t *asynq.Task) error {
	id, _ := asynq.GetTaskID(ctx)
	return bill("fee/" + id) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

// The task is made with no retries, and enqueued with five.
// expect: error missingkey, error consumerclaim
package asynqoverridden

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Enqueue(c *asynq.Client, customer string) error {
	_, err := c.Enqueue(asynq.NewTask("fee", []byte(customer), asynq.MaxRetry(0)), asynq.MaxRetry(5))
	return err
}

func Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", handle) }

func handle(_ context.Context, t *asynq.Task) error { return billKeyless(string(t.Payload())) } // want error consumerclaim

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

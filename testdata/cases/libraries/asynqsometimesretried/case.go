// One caller enqueues an asynq task with no retries, and another with the default 25.
// expect: error missingkey, error consumerclaim
package asynqsometimesretried

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Enqueue(c *asynq.Client, customer string) error {
	_, err := c.Enqueue(asynq.NewTask("fee", []byte(customer)), asynq.MaxRetry(0))
	return err
}

func EnqueueLate(c *asynq.Client, customer string) error {
	_, err := c.Enqueue(asynq.NewTask("fee", []byte(customer)))
	return err
}

func Register(mux *asynq.ServeMux) {
	mux.HandleFunc("fee", func(_ context.Context, t *asynq.Task) error { return billKeyless(string(t.Payload())) }) // want error consumerclaim
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

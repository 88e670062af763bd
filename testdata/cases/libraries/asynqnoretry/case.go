// An asynq task is only ever enqueued with no retries, so its handler is no consumer.
// expect: warning missingkey
package asynqnoretry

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

func Register(mux *asynq.ServeMux) {
	mux.HandleFunc("fee", func(_ context.Context, t *asynq.Task) error { return billKeyless(string(t.Payload())) })
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}

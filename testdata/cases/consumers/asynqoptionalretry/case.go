// The option of no retries is added on only one path.
// expect: error missingkey, error consumerclaim
package asynqoptionalretry

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Enqueue(c *asynq.Client, customer string, once bool) error {
	options := []asynq.Option{asynq.Queue("billing")}
	if once {
		options = append(options, asynq.MaxRetry(0))
	}
	_, err := c.Enqueue(asynq.NewTask("fee", []byte(customer)), options...)
	return err
}

func Register(mux *asynq.ServeMux) { mux.HandleFunc("fee", handle) }

func handle(_ context.Context, t *asynq.Task) error { return billKeyless(string(t.Payload())) } // want error consumerclaim

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}

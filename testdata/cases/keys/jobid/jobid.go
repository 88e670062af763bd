// A River job keeps its ID on every attempt, so the key is stable. The attempt number is only logged.
// expect: warning consumerclaim
package jobid

import (
	"context"
	"log/slog"
	"strconv"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func (Order) Kind() string { return "order" }

func Work(_ context.Context, job *river.Job[Order]) error {
	slog.Info("charging", "attempt", job.Attempt)
	return pay(job.Args, "job-"+strconv.FormatInt(job.ID, 10)) // want warning consumerclaim
}

func pay(o Order, key string) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params) // want payment(consumer: stable key)
	return err
}

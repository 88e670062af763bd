// A worker keys the payment with the ID of the ent row that is its claim.
// expect: quiet
package entclaimrow

import (
	"context"

	"cases.test/storage/entunique/ent"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *ent.Client
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	row, err := s.DB.Toll.Create().SetReference(order).Save(ctx)
	if err != nil {
		return err
	}
	return s.pay(ctx, row.ID.String(), job.Args.Customer)
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, claim)
	return err
}

// A worker keys the payment with the ID that ent gives a row which nothing makes unique.
// expect: error stablekey, error consumerclaim
package entfresh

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
	row, err := s.DB.Toll.Create().SetNote(order).Save(ctx)
	if err != nil {
		return err
	}
	return s.pay(ctx, row.ID.String(), job.Args.Customer) // want error consumerclaim; error stablekey
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params)
	return err
}

// A worker reads a row's state with ent, and moves it on before it pays under a stable key.
// expect: quiet
package entstate

import (
	"context"

	"cases.test/storage/entunique/ent"
	"cases.test/storage/entunique/ent/crossing"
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
	row, err := s.DB.Crossing.Get(ctx, order)
	if err != nil || row.Status != crossing.StatusDue {
		return err
	}
	if err := row.Update().SetStatus(crossing.StatusCharging).Exec(ctx); err != nil {
		return err
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer)
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, prior check)
	return err
}

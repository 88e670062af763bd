// A worker goes on only if ent finds no row, and makes one before it pays under a stable key.
// expect: quiet
package entnotfound

import (
	"context"

	"cases.test/storage/entunique/ent"
	"cases.test/storage/entunique/ent/toll"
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
	_, err := s.DB.Toll.Query().Where(toll.Note(order)).Only(ctx)
	if !ent.IsNotFound(err) {
		return err
	}
	if err := s.DB.Toll.Create().SetNote(order).Exec(ctx); err != nil {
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

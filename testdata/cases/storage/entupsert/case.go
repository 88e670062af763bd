// A worker's ent upsert always succeeds. It returns the ID of the row that was there, which is a stable key.
// expect: warning consumerclaim
package entupsert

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
	id, err := s.DB.Toll.Create().SetReference(order).OnConflictColumns(toll.FieldReference).Ignore().ID(ctx)
	if err != nil {
		return err
	}
	return s.pay(ctx, id.String(), job.Args.Customer) // want warning consumerclaim
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key)
	return err
}

// A worker asks ent only for a row that is younger than the key's life.
// expect: quiet
package entyoung

import (
	"context"
	"time"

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
	row, err := s.DB.Crossing.Query().
		Where(crossing.ID(order), crossing.CreateTimeGT(time.Now().Add(-20*time.Hour))).Only(ctx)
	if err != nil {
		return err
	}
	return s.pay(ctx, "order-"+row.ID, job.Args.Customer)
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, age limit)
	return err
}

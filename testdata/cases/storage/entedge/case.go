// A worker's ent builder, which it changes in place, sets an edge and a period that are unique together.
// expect: quiet
package entedge

import (
	"context"
	"time"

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
	create := s.DB.Toll.Create()
	create.SetCrossingID(order)
	create.SetPeriod(time.Now().Format("2006-01"))
	err := create.Exec(ctx)
	if ent.IsConstraintError(err) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer)
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, claim)
	return err
}

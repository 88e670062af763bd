// A worker's conditional UpdateOneID fails for its loser.
// expect: quiet
package entupdateone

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
	err := s.DB.Crossing.UpdateOneID(order).
		Where(crossing.StatusNotIn(crossing.StatusCharging, crossing.StatusPaid)).
		SetStatus(crossing.StatusCharging).Exec(ctx)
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

// A worker claims a row with ent, and puts it back after any error.
// expect: warning consumerclaim
package entreleased

import (
	"context"
	"errors"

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
	n, err := s.DB.Crossing.Update().
		Where(crossing.ID(order), crossing.StatusEQ(crossing.StatusDue)).
		SetStatus(crossing.StatusCharging).Save(ctx)
	if err != nil || n == 0 {
		return err
	}
	if err := s.pay(ctx, "order-"+order, job.Args.Customer); err != nil { // want warning consumerclaim
		return errors.Join(err, s.DB.Crossing.UpdateOneID(order).SetStatus(crossing.StatusDue).Exec(ctx))
	}
	return nil
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, lease)
	return err
}

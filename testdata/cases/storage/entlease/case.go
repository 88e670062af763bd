// A worker holds a row with ent for five minutes.
// expect: warning consumerclaim
package entlease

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
	now := time.Now()
	n, err := s.DB.Crossing.Update().
		Where(crossing.ID(order), crossing.Or(crossing.HeldUntilIsNil(), crossing.HeldUntilLT(now))).
		SetHeldUntil(now.Add(5 * time.Minute)).Save(ctx)
	if err != nil || n == 0 {
		return err
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer) // want warning consumerclaim
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, lease)
	return err
}

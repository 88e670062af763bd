// A worker counts the tries up with ent, and puts the count in the key.
// expect: error stablekey, error consumerclaim
package entcounter

import (
	"context"
	"fmt"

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
	row, err := s.DB.Crossing.UpdateOneID(order).AddTries(1).Save(ctx)
	if err != nil {
		return err
	}
	return s.pay(ctx, fmt.Sprint(order, "-", row.Tries), job.Args.Customer) // want error consumerclaim; error stablekey
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params)
	return err
}

// A worker reads a row's state with bun, and writes that column before it pays under a stable key.
// expect: quiet
package bunstate

import (
	"context"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"github.com/uptrace/bun"
)

type DockFee struct {
	ID      int64 `bun:",pk,autoincrement"`
	OrderID string
	State   string
}

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *bun.DB
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	row := new(DockFee)
	err := s.DB.NewSelect().Model(row).Where("order_id = ?", order).Scan(ctx)
	if err != nil || row.State != "due" {
		return err
	}
	row.State = "charging"
	if _, err := s.DB.NewUpdate().Model(row).Column("state").WherePK().Exec(ctx); err != nil {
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

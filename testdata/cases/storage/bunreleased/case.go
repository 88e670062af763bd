// A worker claims a row with bun, and puts it back after any error.
// expect: warning consumerclaim
package bunreleased

import (
	"context"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"github.com/uptrace/bun"
)

type PierFee struct {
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
	result, err := s.DB.NewUpdate().Model((*PierFee)(nil)).Set("state = ?", "charging").
		Where("order_id = ?", order).Where("state IN (?)", bun.In([]string{"due", "failed"})).Exec(ctx)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return err
	}
	if err = s.pay(ctx, "order-"+order, job.Args.Customer); err != nil { // want warning consumerclaim
		s.DB.NewUpdate().Model((*PierFee)(nil)).Set("state = ?", "failed").Where("order_id = ?", order).Exec(ctx)
	}
	return err
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, lease)
	return err
}

// A worker moves a row on from the states that it lists, with a statement that squirrel runs.
// expect: quiet
package squirrelupdate

import (
	"context"
	"database/sql"

	"github.com/Masterminds/squirrel"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *sql.DB
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	result, err := squirrel.Update("quay_fees").SetMap(map[string]any{"state": "charging"}).
		Where(squirrel.And{squirrel.Eq{"id": order}, squirrel.NotEq{"state": []string{"charging", "paid"}}}).
		RunWith(s.DB).ExecContext(ctx)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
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

// A worker holds a row for five minutes with a statement that squirrel builds.
// expect: warning consumerclaim
package squirrellease

import (
	"context"
	"database/sql"
	"time"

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
	query, args, err := squirrel.Update("weir_fees").Set("until", time.Now().Add(5*time.Minute)).
		Where(squirrel.Eq{"id": order}).Where(squirrel.Or{squirrel.Eq{"until": nil}, squirrel.Lt{"until": time.Now()}}).ToSql()
	if err != nil {
		return err
	}
	result, err := s.DB.ExecContext(ctx, query, args...)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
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

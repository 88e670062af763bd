// A worker holds a row for a minute, with pgx's named arguments.
// expect: warning consumerclaim
package pgxnamedlease

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *pgxpool.Pool
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	tag, err := s.DB.Exec(ctx, "UPDATE tide_fees SET until = now() + @ttl WHERE id = @id AND until < now()",
		pgx.NamedArgs{"id": order, "ttl": time.Minute})
	if err != nil || tag.RowsAffected() == 0 {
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

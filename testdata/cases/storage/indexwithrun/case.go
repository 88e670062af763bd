// A worker claims with sqlx's named insert, and the unique index is on the order and a UUID of the run.
// Each run has its own UUID, so the index refuses none.
// expect: warning consumerclaim
package indexwithrun

import (
	"context"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type charge struct {
	Order string `db:"order_id"`
	Run   string `db:"run"`
}

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *sqlx.DB
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order, customer := job.Args.Order, job.Args.Customer
	result, err := s.DB.NamedExecContext(ctx,
		`INSERT INTO quad_charges (order_id, run) VALUES (:order_id, :run) ON CONFLICT DO NOTHING`,
		charge{Order: order, Run: uuid.NewString()})
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return err
	}
	return pay(ctx, s.Stripe, "order-"+order, customer, 1200) // want warning consumerclaim
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key)
	return err
}

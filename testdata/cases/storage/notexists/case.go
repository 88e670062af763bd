// A worker inserts WHERE NOT EXISTS into a table with no unique index, reads the count, and pays under a stable key.
// That is no claim but a prior check, and the key covers a race.
// expect: quiet
package notexists

import (
	"context"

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
	order, customer := job.Args.Order, job.Args.Customer
	tag, err := s.DB.Exec(ctx, `
INSERT INTO yawl_charges (order_id) SELECT $1
WHERE NOT EXISTS (SELECT 1 FROM yawl_charges WHERE order_id = $1)`, order)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return pay(ctx, s.Stripe, "order-"+order, customer, 1200)
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, prior check)
	return err
}

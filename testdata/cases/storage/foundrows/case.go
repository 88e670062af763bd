// A worker's MySQL insert touches a duplicate, on a connection that counts found rows.
// So the loser is counted like the winner.
// expect: warning consumerclaim
package foundrows

import (
	"context"
	"database/sql"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

func New() (*Worker, error) {
	db, err := sql.Open("mysql", "shop@/shop?clientFoundRows=true")
	return &Worker{DB: db}, err
}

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
	result, err := s.DB.ExecContext(ctx, "INSERT INTO loch_fees (id) VALUES (?) ON DUPLICATE KEY UPDATE id = id", order)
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
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key)
	return err
}

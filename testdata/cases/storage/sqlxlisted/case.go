// A worker lists the order's tries with sqlx, stops at one that is pending, and adds one before it pays.
// expect: quiet
package sqlxlisted

import (
	"context"

	"github.com/jmoiron/sqlx"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type try struct {
	State string `db:"state"`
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
	order := job.Args.Order
	var tries []try
	if err := s.DB.SelectContext(ctx, &tries, "SELECT * FROM reef_tries WHERE order_id = ?", order); err != nil {
		return err
	}
	for _, t := range tries {
		if t.State == "pending" || t.State == "paid" {
			return nil
		}
	}
	if _, err := s.DB.ExecContext(ctx, "INSERT INTO reef_tries (order_id) VALUES (?)", order); err != nil {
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

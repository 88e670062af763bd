// A worker reads the bill with sqlx and refuses one that was created more than twenty hours ago.
// With a stable key, that age limit stops a replay.
// expect: quiet
package agedingo

import (
	"context"
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type bill struct {
	ID        string    `db:"id"`
	Failures  int       `db:"failures"`
	CreatedAt time.Time `db:"created_at"`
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
	var b bill
	if err := s.DB.GetContext(ctx, &b, `SELECT id, failures, created_at FROM gas_bills WHERE id = $1`, order); err != nil {
		return err
	}
	if time.Since(b.CreatedAt) > 20*time.Hour {
		return river.JobCancel(errors.New("too old to send again"))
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
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, age limit)
	return err
}

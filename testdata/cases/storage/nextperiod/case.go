// A worker moves a due date on by a month where it has passed, and pays if a row changed.
// Moving a due date on by a billing period is a claim.
// expect: quiet
package nextperiod

import (
	"context"
	"database/sql"
	"time"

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
	order, customer := job.Args.Order, job.Args.Customer
	result, err := s.DB.ExecContext(ctx,
		"UPDATE gym_plans SET due_at = DATE_ADD(due_at, INTERVAL 1 MONTH) WHERE id = ? AND due_at <= NOW()", order)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return err
	}
	return pay(ctx, s.Stripe, "plan-"+order+time.Now().Format("2006-01"), customer, 1200)
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, claim)
	return err
}

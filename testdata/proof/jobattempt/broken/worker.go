// Package broken puts a River job's attempt number in the key.
package broken

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Args is the job's payload.
type Args struct{ billing.Bill }

func (Args) Kind() string { return "collect" }

// A Worker charges a bill and marks it paid.
type Worker struct {
	river.WorkerDefaults[Args]
	Pool   *pgxpool.Pool
	Stripe *client.API
}

func (w *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	b := job.Args.Bill
	params := b.Params(ctx)
	params.SetIdempotencyKey(fmt.Sprint(b.Key(), "/", job.Attempt))
	if _, err := w.Stripe.PaymentIntents.New(params); err != nil {
		return err
	}
	_, err := w.Pool.Exec(ctx, `UPDATE bills SET paid = true WHERE customer = $1 AND reference = $2`, b.Customer, b.Reference)
	return err
}

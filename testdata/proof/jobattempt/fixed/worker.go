// Package fixed claims the bill of a River job, and only logs the attempt number.
package fixed

import (
	"context"

	"github.com/riverqueue/river"

	"proof.test/billing"
	"proof.test/ledger"
)

// Args is the job's payload.
type Args struct{ billing.Bill }

// Kind names the job.
func (Args) Kind() string { return "collect" }

// A Worker charges a bill, and marks it paid if the ledger says that it is.
type Worker struct {
	river.WorkerDefaults[Args]
	Ledger *ledger.Ledger
}

// Work is what River calls for each attempt.
func (w *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	b := job.Args.Bill
	w.Ledger.Log.InfoContext(ctx, "collecting", "attempt", job.Attempt)
	if err := w.Ledger.Collect(ctx, b); err != nil {
		return err
	}
	_, err := w.Ledger.Pool.Exec(ctx, `
		UPDATE bills SET paid = true
		WHERE customer = $1 AND reference = $2
		AND (customer, reference) IN (SELECT customer, reference FROM payments WHERE state = 'succeeded')`,
		b.Customer, b.Reference)
	return err
}

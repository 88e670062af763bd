// A River job's own InsertOpts allow one attempt, so its worker is no consumer.
// expect: warning missingkey
package riveroncebytype

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Fee struct {
	Customer string
	At       time.Time
}

func (Fee) Kind() string { return "fee" }

func (Fee) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

type Worker struct{ river.WorkerDefaults[Fee] }

func (*Worker) Work(_ context.Context, job *river.Job[Fee]) error {
	return billKeyless(job.Args.Customer)
}

func Register(workers *river.Workers) { river.AddWorker(workers, &Worker{}) }

func Enqueue(ctx context.Context, jobs *river.Client[pgx.Tx], fee Fee) error {
	_, err := jobs.Insert(ctx, fee, nil)
	return err
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}

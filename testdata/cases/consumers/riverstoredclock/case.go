// A River job is inserted once, with the clock among its arguments. Each attempt reads the same value back.
// expect: warning consumerclaim
package riverstoredclock

import (
	"context"
	"fmt"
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

type Worker struct{ river.WorkerDefaults[Fee] }

func (*Worker) Work(_ context.Context, job *river.Job[Fee]) error {
	return bill(fmt.Sprint(job.Args.Customer, job.Args.At.Unix(), job.ID)) // want warning consumerclaim
}

func Register(workers *river.Workers) { river.AddWorker(workers, &Worker{}) }

func Enqueue(ctx context.Context, jobs *river.Client[pgx.Tx], customer string) error {
	_, err := jobs.Insert(ctx, Fee{Customer: customer, At: time.Now()}, nil)
	return err
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

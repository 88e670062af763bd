// Each replica's ticker inserts a River job that is unique in its hour, so one job ID stands for the fee.
// expect: warning consumerclaim
package riverunique

import (
	"context"
	"fmt"
	"log/slog"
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
	return bill(fmt.Sprint("fee/", job.ID)) // want warning consumerclaim
}

func Register(workers *river.Workers) { river.AddWorker(workers, &Worker{}) }

func Run(ctx context.Context, jobs *river.Client[pgx.Tx], customer string) {
	for range time.Tick(time.Hour) {
		if _, err := jobs.Insert(ctx, Fee{Customer: customer, At: time.Now()}, &river.InsertOpts{UniqueOpts: river.UniqueOpts{ByPeriod: time.Hour}}); err != nil {
			slog.Error("enqueue", "err", err)
		}
	}
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

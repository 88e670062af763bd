// Each replica's ticker puts its own clock into a River job, but the key is made from another argument.
// expect: warning consumerclaim
package riverotherargument

import (
	"context"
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
	return bill("fee/" + job.Args.Customer) // want warning consumerclaim
}

func Register(workers *river.Workers) { river.AddWorker(workers, &Worker{}) }

func Run(ctx context.Context, jobs *river.Client[pgx.Tx], customer string) {
	for range time.Tick(time.Hour) {
		if _, err := jobs.Insert(ctx, Fee{Customer: customer, At: time.Now()}, nil); err != nil {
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

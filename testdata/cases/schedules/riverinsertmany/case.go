// Each replica's ticker inserts a batch of River jobs, each with a new key.
// expect: error stablekey, error consumerclaim
package riverinsertmany

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Fee struct{ Key string }

func (Fee) Kind() string { return "fee" }

type Worker struct{ river.WorkerDefaults[Fee] }

func (*Worker) Work(_ context.Context, job *river.Job[Fee]) error { return bill(job.Args.Key) } // want error consumerclaim; error stablekey

func Run(ctx context.Context, jobs *river.Client[pgx.Tx], customers []string) {
	for range time.Tick(time.Hour) {

		var batch []river.InsertManyParams
		for _, customer := range customers {
			batch = append(batch, river.InsertManyParams{Args: Fee{Key: customer + uuid.NewString()}})
		}
		_, _ = jobs.InsertMany(ctx, batch)
	}
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

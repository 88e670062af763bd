// A worker claims with DO NOTHING, and a job deletes claims that are ninety days old.
// Purging old rows leaves it a claim.
// expect: quiet
package purgedrows

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *pgxpool.Pool
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order, customer := job.Args.Order, job.Args.Customer
	tag, err := s.DB.Exec(ctx, `INSERT INTO junk_charges (order_id) VALUES ($1) ON CONFLICT (order_id) DO NOTHING`, order)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return pay(ctx, s.Stripe, "order-"+order, customer, 1200)
}

func Tidy(ctx context.Context, pool *pgxpool.Pool) {
	for range time.Tick(time.Minute) {
		if _, err := pool.Exec(ctx, `DELETE FROM junk_charges WHERE created_at < now() - interval '90 days'`); err != nil {
			slog.Error("tidy", "err", err)
		}
	}
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, assumed claim)
	return err
}

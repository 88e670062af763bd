// A worker moves the order from open to paying, and a sweeper reopens any that has been paying for ten minutes.
// The outcome is unknown then, so this is a lease, and a replay pays again.
// expect: warning consumerclaim
package sweptback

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
	tag, err := s.DB.Exec(ctx, `UPDATE dory_orders SET state = 'paying', taken_at = now() WHERE id = $1 AND state = 'open'`, order)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return pay(ctx, s.Stripe, "order-"+order, customer, 1200) // want warning consumerclaim
}

func Tidy(ctx context.Context, pool *pgxpool.Pool) {
	for range time.Tick(time.Minute) {
		if _, err := pool.Exec(ctx, `
UPDATE dory_orders SET state = 'open' WHERE state = 'paying' AND taken_at < now() - interval '10 minutes'`); err != nil {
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
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, lease)
	return err
}

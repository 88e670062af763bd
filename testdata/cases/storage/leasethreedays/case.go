// A worker leases the order in SQLite only while it is less than three days old, and pays under a stable key.
// Stripe forgets the key after one, so that is no age limit.
// expect: warning consumerclaim
package leasethreedays

import (
	"context"
	"database/sql"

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
	result, err := s.DB.ExecContext(ctx, `
UPDATE luge_orders SET held_until = datetime('now', '+5 minutes'), updated_at = datetime('now')
WHERE id = ? AND held_until < datetime('now') AND created_at > datetime('now', '-3 days')`, order)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return err
	}
	return pay(ctx, s.Stripe, "order-"+order, customer, 1200) // want warning consumerclaim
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

// A worker upserts the order's row and pays only if xmax <> 0, which is true for every run but the first.
// The outcome is tested the wrong way round.
// expect: warning consumerclaim
package xmaxinverted

import (
	"context"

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
	var id int64
	var isNew bool
	err := s.DB.QueryRow(ctx, `
INSERT INTO barge_charges (order_id) VALUES ($1)
ON CONFLICT (order_id) DO UPDATE SET seen_at = now()
RETURNING id, (xmax <> 0) AS is_new`, order).Scan(&id, &isNew)
	if err != nil || !isNew {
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
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key)
	return err
}

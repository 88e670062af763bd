// A worker holds the order with bun for ten minutes, where the last hold has run out.
// That is a lease, and a replay after the key's life pays again.
// expect: warning consumerclaim
package bunlease

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"github.com/uptrace/bun"
)

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *bun.DB
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order, customer := job.Args.Order, job.Args.Customer
	result, err := s.DB.NewUpdate().Table("lock_fees").
		Where("order_id = ?", order).Where("held_until < ?", time.Now()).
		Set("held_until = ?", time.Now().Add(10*time.Minute)).
		Exec(ctx)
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

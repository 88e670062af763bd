// A worker pays while the ent transaction that holds its claim is open.
// expect: warning consumerclaim, warning txclaim
package entopentx

import (
	"context"

	"cases.test/storage/entunique/ent"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *ent.Client
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	tx, err := s.DB.Tx(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := tx.Toll.Create().SetReference(order).Exec(ctx); err != nil {
		return err
	}
	if err := s.pay(ctx, "order-"+order, job.Args.Customer); err != nil { // want warning consumerclaim; warning txclaim
		return err
	}
	return tx.Commit()
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer, transaction: stable key)
	return err
}

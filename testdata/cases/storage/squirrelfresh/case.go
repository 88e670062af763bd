// A worker keys the payment with the ID that a squirrel insert returns.
// expect: error stablekey, error consumerclaim
package squirrelfresh

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/Masterminds/squirrel"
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
	order := job.Args.Order
	var id int64
	err := squirrel.Insert("slip_fees").SetMap(squirrel.Eq{"order_id": order}).Suffix("RETURNING id").
		RunWith(s.DB).QueryRowContext(ctx).Scan(&id)
	if err != nil {
		return err
	}
	return s.pay(ctx, fmt.Sprint(id), job.Args.Customer) // want error consumerclaim; error stablekey
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params)
	return err
}

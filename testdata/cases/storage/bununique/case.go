// A worker claims with bun's ON CONFLICT DO NOTHING, and the table is made from a struct whose order is unique.
// The second insert changes no row.
// expect: quiet
package bununique

import (
	"context"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"github.com/uptrace/bun"
)

type Fee struct {
	bun.BaseModel `bun:"table:dock_fees"`
	ID            int64  `bun:",pk,autoincrement"`
	OrderID       string `bun:",unique"`
}

func Migrate(ctx context.Context, db *bun.DB) error {
	_, err := db.NewCreateTable().Model((*Fee)(nil)).IfNotExists().Exec(ctx)
	return err
}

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
	result, err := s.DB.NewInsert().Model(&Fee{OrderID: order}).On("CONFLICT DO NOTHING").Exec(ctx)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return err
	}
	return pay(ctx, s.Stripe, "order-"+order, customer, 1200)
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, claim)
	return err
}

// A worker reads a fee through sqlc's interface, goes on only if it is due, and marks it before it pays.
// expect: quiet
package sqlcstate

import (
	"context"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type Status string

type Fee struct {
	OrderID   string
	Status    Status
	StartedAt pgtype.Timestamptz
}

type Querier interface {
	GetFee(context.Context, string) (Fee, error)
	SetStatus(context.Context, SetStatusParams) error
}

type Queries struct{ db *pgxpool.Pool }

func (q *Queries) GetFee(ctx context.Context, id string) (Fee, error) {
	row := q.db.QueryRow(ctx, "-- name: GetFee :one\nSELECT order_id, status, started_at FROM bay_fees WHERE order_id = $1", id)
	var i Fee
	err := row.Scan(&i.OrderID, &i.Status, &i.StartedAt)
	return i, err
}

type SetStatusParams struct {
	OrderID string
	Status  Status
}

func (q *Queries) SetStatus(ctx context.Context, arg SetStatusParams) error {
	_, err := q.db.Exec(ctx, "-- name: SetStatus :exec\nUPDATE bay_fees SET status = $2 WHERE order_id = $1", arg.OrderID, arg.Status)
	return err
}

func New(db *pgxpool.Pool) *Worker { return &Worker{DB: &Queries{db}} }

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     Querier
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	fee, err := s.DB.GetFee(ctx, order)
	if err != nil || fee.Status != "due" {
		return err
	}
	if err := s.DB.SetStatus(ctx, SetStatusParams{order, "charging"}); err != nil {
		return err
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer)
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, prior check)
	return err
}

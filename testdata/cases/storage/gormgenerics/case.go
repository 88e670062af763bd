// A worker reads a row's state with gorm's generic API, and keys the payment with its updated_at.
// expect: error stablekey, error consumerclaim
package gormgenerics

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type BikeHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
	UpdatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&BikeHire{}) }

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *gorm.DB
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	row, err := gorm.G[BikeHire](s.DB).Where("order_id = ?", order).First(ctx)
	if err != nil {
		return err
	}
	return s.pay(ctx, fmt.Sprint(order, row.UpdatedAt.Unix()), job.Args.Customer) // want error consumerclaim; error stablekey
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params)
	return err
}

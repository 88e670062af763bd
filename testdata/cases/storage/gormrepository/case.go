// A worker makes a row through a generic repository behind an interface, and keys the payment with its ID.
// expect: error stablekey, error consumerclaim
package gormrepository

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type VanHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&VanHire{}) }

type Repository[T any] interface {
	Add(context.Context, *T) error
}

type repository[T any] struct{ db *gorm.DB }

func (r repository[T]) Add(ctx context.Context, row *T) error {
	return r.db.WithContext(ctx).Create(row).Error
}

func New(db *gorm.DB) *Worker { return &Worker{DB: repository[VanHire]{db}} }

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     Repository[VanHire]
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	row := &VanHire{OrderID: order}
	if err := s.DB.Add(ctx, row); err != nil {
		return err
	}
	return s.pay(ctx, fmt.Sprint(row.ID), job.Args.Customer) // want error consumerclaim; error stablekey
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params)
	return err
}

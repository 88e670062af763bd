// A worker asks gorm only for a row that is younger than the key's life.
// expect: quiet
package gormyoung

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type VatHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&VatHire{}) }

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
	var row VatHire
	err := s.DB.Where("created_at > ?", time.Now().Add(-20*time.Hour)).First(&row, "order_id = ?", order).Error
	if err != nil {
		return err
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer)
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, age limit)
	return err
}

// A worker reads a row's state with gorm, and saves the row with that state unchanged.
// expect: warning consumerclaim
package gormsavedother

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type AxeHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&AxeHire{}) }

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
	var row AxeHire
	if err := s.DB.First(&row, "order_id = ?", order).Error; err != nil {
		return err
	}
	if row.State != "due" {
		return nil
	}
	row.Tries++
	if err := s.DB.Save(&row).Error; err != nil {
		return err
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer) // want warning consumerclaim
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key)
	return err
}

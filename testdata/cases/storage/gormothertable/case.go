// A worker claims a row with gorm. After an error it resets a row of another table.
// expect: quiet
package gormothertable

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type LoomHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&LoomHire{}) }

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
	result := s.DB.Model(&LoomHire{}).Where("order_id = ? AND state = ?", order, "due").Update("state", "charging")
	if result.Error != nil || result.RowsAffected == 0 {
		return result.Error
	}
	if err := s.pay(ctx, "order-"+order, job.Args.Customer); err != nil {
		return errors.Join(err, s.DB.Table("loom_reminders").Where("order_id = ?", order).Update("state", "due").Error)
	}
	return nil
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, claim)
	return err
}

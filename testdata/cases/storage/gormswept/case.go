// A worker claims a row with gorm, and a sweeper puts back the rows that are ten minutes old.
// expect: warning consumerclaim
package gormswept

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type OvenHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&OvenHire{}) }

func Sweep(db *gorm.DB) error {
	return db.Model(&OvenHire{}).Where("state = ? AND created_at < ?", "charging", time.Now().Add(-10*time.Minute)).
		Updates(OvenHire{State: "due"}).Error
}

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
	result := s.DB.Model(&OvenHire{}).Where("order_id = ? AND state = ?", order, "due").Update("state", "charging")
	if result.Error != nil || result.RowsAffected == 0 {
		return result.Error
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer) // want warning consumerclaim
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, lease)
	return err
}

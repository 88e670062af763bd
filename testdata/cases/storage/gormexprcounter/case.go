// A worker counts the tries up with gorm.Expr, reads the row, and puts the count in the key.
// expect: error stablekey, error consumerclaim
package gormexprcounter

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type DrillHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&DrillHire{}) }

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
	s.DB.Model(&DrillHire{}).Where("order_id", order).UpdateColumn("tries", gorm.Expr("tries + ?", 1))
	var row DrillHire
	if err := s.DB.First(&row, "order_id = ?", order).Error; err != nil {
		return err
	}
	return s.pay(ctx, fmt.Sprint(order, "-", row.Tries), job.Args.Customer) // want error consumerclaim; error stablekey
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params)
	return err
}

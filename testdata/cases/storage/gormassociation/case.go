// A worker keys the payment with the ID of a record that it has read, and that a new row refers to.
// expect: warning consumerclaim
package gormassociation

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type YurtHire struct {
	ID        uint
	OrderID   string
	State     string
	Tries     int
	CreatedAt time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&YurtHire{}) }

type YurtVisit struct {
	ID, YurtHireID uint
	YurtHire       YurtHire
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
	var row YurtHire
	if err := s.DB.First(&row, "order_id = ?", order).Error; err != nil {
		return err
	}
	visit := YurtVisit{YurtHire: row}
	if err := s.DB.Create(&visit).Error; err != nil {
		return err
	}
	return s.pay(ctx, fmt.Sprint(visit.YurtHire.ID), job.Args.Customer) // want warning consumerclaim
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key)
	return err
}

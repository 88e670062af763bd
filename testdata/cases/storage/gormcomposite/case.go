// A worker claims with gorm's DoNothing, and the migrated struct has a unique index on the order and the kind.
// Both are the same on every run.
// expect: quiet
package gormcomposite

import (
	"context"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type KiltHire struct {
	ID      uint
	OrderID string `gorm:"index:by_order,unique"`
	Kind    string `gorm:"index:by_order"`
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&KiltHire{}) }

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
	order, customer := job.Args.Order, job.Args.Customer
	result := s.DB.WithContext(ctx).Clauses(clause.OnConflict{DoNothing: true}).Create(&KiltHire{OrderID: order, Kind: "hire"})
	if result.Error != nil || result.RowsAffected == 0 {
		return result.Error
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

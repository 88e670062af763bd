// A worker holds the order with gorm until five minutes from now, where the last hold has run out.
// That is a lease, and a replay after the key's life pays again.
// expect: warning consumerclaim
package gormlease

import (
	"context"
	"time"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type HallHire struct {
	ID        uint
	OrderID   string
	HeldUntil time.Time
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&HallHire{}) }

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
	now := time.Now()
	result := s.DB.WithContext(ctx).Model(&HallHire{}).
		Where("order_id = ? AND held_until < ?", order, now).
		Updates(map[string]any{"held_until": now.Add(5 * time.Minute)})
	if result.Error != nil || result.RowsAffected == 0 {
		return result.Error
	}
	return pay(ctx, s.Stripe, "order-"+order, customer, 1200) // want warning consumerclaim
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key, lease)
	return err
}

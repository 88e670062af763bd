// A counted update through gorm's generic API falsifies its own condition.
// expect: quiet
package gormgeneric

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"gorm.io/gorm"
)

type Mark struct {
	ID    string `gorm:"primaryKey"`
	State string
}

type Handler struct{ DB *gorm.DB }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	n, err := gorm.G[Mark](h.DB).Where("id = ? AND state = 'due'", id).Update(ctx, "state", "charging")
	if err != nil || n == 0 {
		return err
	}
	return bill("order/" + id)
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, claim)
	return err
}

// After Assign, gorm's FirstOrCreate updates the row that it finds, and counts it.
// expect: warning consumerclaim
package gormassign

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
	res := h.DB.Where(Mark{ID: id}).Assign(Mark{State: "charging"}).FirstOrCreate(&Mark{})
	if res.Error != nil || res.RowsAffected == 0 {
		return res.Error
	}
	return bill("order/" + id) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

// Only the error of gorm's FirstOrCreate is tested, and finding the row is no error.
// expect: warning consumerclaim
package gormfirstorcreateerror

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
	if err := h.DB.FirstOrCreate(&Mark{}, Mark{ID: id}).Error; err != nil {
		return err
	}
	return bill("order/" + id) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}

// A gorm chain tests and changes the status, and the RowsAffected field gates the charge.
// expect: quiet
package gormupdate

import (
	"context"
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
	"gorm.io/gorm"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, db *gorm.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	res := db.WithContext(ctx).Model(&Order{}).
		Where("id = ?", o.ID).
		Where("status = ?", "new").
		Updates(map[string]any{"status": "charging"})
	if res.Error != nil || res.RowsAffected == 0 {
		return res.Error
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(consumer: stable key, claim)
	return err
}

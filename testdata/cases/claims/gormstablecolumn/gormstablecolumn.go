// GORM's conflict column is the order, and the random value is in another.
// expect: quiet
package gormstablecolumn

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type Order struct {
	ID    string
	Cents int64
}

type Payment struct{ AttemptID, OrderID string }

func Handle(ctx context.Context, db *gorm.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	result := db.WithContext(ctx).
		Clauses(clause.OnConflict{Columns: []clause.Column{{Name: "order_id"}}, DoNothing: true}).
		Create(&Payment{AttemptID: uuid.NewString(), OrderID: o.ID})
	if result.Error != nil || result.RowsAffected == 0 {
		return result.Error
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(o.Cents), Currency: stripe.String("usd")}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}

// A plain gorm Create is a claim when the code tells ErrDuplicatedKey from other errors.
// expect: quiet
package gormduplicate

import (
	"encoding/json"
	"errors"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"gorm.io/gorm"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(db *gorm.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if err := db.Create(&o).Error; errors.Is(err, gorm.ErrDuplicatedKey) {
		return nil
	} else if err != nil {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, claim)
	return err
}

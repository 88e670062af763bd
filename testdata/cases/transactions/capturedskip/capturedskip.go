// The loser of the claim sets a captured flag inside a library's transaction callback, and the handler leaves
// when it sees the flag.
// expect: quiet
package capturedskip

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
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
	duplicate := false
	err := db.Transaction(func(tx *gorm.DB) error {
		res := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&o)
		if res.Error != nil {
			return res.Error
		}
		if res.RowsAffected == 0 {
			duplicate = true
			return nil
		}
		return tx.Exec(`UPDATE stock SET reserved = reserved + 1`).Error
	})
	if err != nil || duplicate {
		return err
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

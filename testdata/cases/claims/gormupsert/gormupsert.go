// OnConflict with UpdateAll is an upsert that always succeeds, although its row count is read.
// expect: warning consumerclaim
package gormupsert

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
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
	res := db.Clauses(clause.OnConflict{UpdateAll: true}).Create(&o)
	if res.Error != nil || res.RowsAffected == 0 {
		return res.Error
	}
	return pay(o) // want warning consumerclaim
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key)
	return err
}

// A gorm transaction has the same type as the pool. The caller begins one and passes it to the function that
// charges.
// expect: warning txclaim
package gormparameter

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"gorm.io/gorm"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(db *gorm.DB, o Order) error {
	tx := db.Begin()
	defer tx.Rollback()
	if err := settle(tx, o); err != nil { // want warning txclaim
		return err
	}
	return tx.Commit().Error
}

func settle(tx *gorm.DB, o Order) error {
	if err := pay(o); err != nil {
		return err
	}
	return tx.Model(&o).Update("paid", true).Error
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(transaction: stable key)
	return err
}

// The function that charges with no key calls its parameter tx, but its only caller passes the pool after its
// own transaction has ended.
// expect: warning missingkey
package gormpool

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
	if err := db.Transaction(func(tx *gorm.DB) error { return tx.Create(&o).Error }); err != nil {
		return err
	}
	return settle(db, o)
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
	_, err := charge.New(params) // want warning missingkey; payment(no scope: no key, claim)
	return err
}

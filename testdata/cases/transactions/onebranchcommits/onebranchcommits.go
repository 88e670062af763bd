// Only large orders commit before the charge. On the other path the transaction is still open.
// expect: warning txclaim
package onebranchcommits

import (
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(db *sql.DB, o Order) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	early := o.Cents > 100_000
	if early {
		if err := tx.Commit(); err != nil {
			return err
		}
	}
	if err := pay(o); err != nil || early { // want warning txclaim
		return err
	}
	return tx.Commit()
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

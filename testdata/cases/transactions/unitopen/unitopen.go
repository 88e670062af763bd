// A unit of work wraps the transaction. Its constructor begins it, and the charge comes before the method that
// commits.
// expect: warning txclaim
package unitopen

import (
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type unit struct{ tx *sql.Tx }

func begin(db *sql.DB) (*unit, error) {
	tx, err := db.Begin()
	return &unit{tx: tx}, err
}

func (u *unit) finish() error { return u.tx.Commit() }

func (u *unit) abandon() { _ = u.tx.Rollback() }

func Collect(db *sql.DB, o Order) error {
	u, err := begin(db)
	if err != nil {
		return err
	}
	defer u.abandon()
	if err := pay(o); err != nil { // want warning txclaim
		return err
	}
	return u.finish()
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

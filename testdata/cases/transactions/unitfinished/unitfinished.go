// A unit of work wraps the transaction, and its method commits before the keyless charge.
// expect: warning missingkey
package unitfinished

import (
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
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
	if err := u.finish(); err != nil {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

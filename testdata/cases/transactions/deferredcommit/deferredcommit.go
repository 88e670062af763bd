// The commit is in a deferred function, so it comes after the charge although it is written above it.
// expect: error missingkey, error txclaim
package deferredcommit

import (
	"errors"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(db *sqlx.DB, o Order) (err error) {
	tx := db.MustBegin()
	defer func() {
		if err != nil {
			err = errors.Join(err, tx.Rollback())
			return
		}
		err = tx.Commit()
	}()
	tx.MustExec(`UPDATE orders SET paid = true WHERE id = $1`, o.ID)
	return pay(o) // want error txclaim
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

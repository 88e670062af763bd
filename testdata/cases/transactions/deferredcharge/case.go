// The keyless charge is written inside the transaction, but deferred, so it runs after the commit and only if
// that worked.
// expect: warning missingkey
package deferredcharge

import (
	"database/sql"
	"errors"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(db *sql.DB, customer string) (err error) {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() {
		if err == nil {
			err = pay(customer)
		}
	}()
	if _, err := tx.Exec(`UPDATE members SET active = true WHERE customer = $1`, customer); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

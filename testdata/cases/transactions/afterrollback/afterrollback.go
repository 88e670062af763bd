// The keyless refund makes up for a failed order, and comes after the rollback has ended the transaction.
// expect: warning missingkey
package afterrollback

import (
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/refund"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Fulfil(db *sql.DB, chargeID string, o Order) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`INSERT INTO shipments (order_id) VALUES ($1)`, o.ID); err != nil {
		_ = tx.Rollback()
		_, err = refund.New(&stripe.RefundParams{Charge: &chargeID, Amount: &o.Cents}) // want warning missingkey; payment(no scope: no key)
		return err
	}
	return tx.Commit()
}

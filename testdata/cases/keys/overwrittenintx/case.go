// The ID starts as a UUID, but both branches of a transaction that has succeeded overwrite it with the stored one.
// expect: quiet
package overwrittenintx

import (
	"database/sql"
	"net/http"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/transfer"
)

var db *sql.DB

func withTx(f func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := f(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func upsert(tx *sql.Tx, id, tenant string) (string, error) {
	var stored string
	err := tx.QueryRow(`INSERT INTO drafted_bills (id, tenant) VALUES ($1, $2) ON CONFLICT (tenant)
		DO UPDATE SET status = EXCLUDED.status WHERE drafted_bills.status = 'draft' RETURNING id`, id, tenant).Scan(&stored)
	return stored, err
}

func finalize(tx *sql.Tx, draft string) (string, error) {
	var stored string
	err := tx.QueryRow(`UPDATE drafted_bills SET status = 'pending' WHERE id = $1 AND status = 'draft' RETURNING id`,
		draft).Scan(&stored)
	return stored, err
}

func Bill(w http.ResponseWriter, r *http.Request) {
	id := uuid.New().String()
	err := withTx(func(tx *sql.Tx) (err error) {
		if draft := r.FormValue("draft"); draft != "" {
			id, err = finalize(tx, draft)
		} else {
			id, err = upsert(tx, id, r.FormValue("tenant"))
		}
		return err
	})
	if err != nil {
		return
	}
	params := &stripe.TransferParams{Amount: stripe.Int64(100)}
	params.SetIdempotencyKey("invoice:" + id)
	transfer.New(params) // want payment(request: stable key, claim)
}

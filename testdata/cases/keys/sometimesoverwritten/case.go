// A closure overwrites a UUID, but on only some of its paths, or it may not have run. The key may still be random.
// expect: error stablekey
package sometimesoverwritten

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

func unless(skip bool, f func() error) error {
	if skip {
		return nil
	}
	return f()
}

func OneBranch(w http.ResponseWriter, r *http.Request) {
	id := uuid.NewString()
	err := withTx(func(*sql.Tx) error {
		if r.FormValue("draft") != "" {
			id = r.FormValue("draft")
		}
		return nil
	})
	if err != nil {
		return
	}
	params := &stripe.TransferParams{Amount: stripe.Int64(100)}
	params.SetIdempotencyKey("invoice:" + id) // want error stablekey
	transfer.New(params)
}

func ErrorIgnored(w http.ResponseWriter, r *http.Request) {
	id := uuid.NewString()
	_ = withTx(func(*sql.Tx) error {
		id = r.FormValue("draft")
		return nil
	})
	params := &stripe.TransferParams{Amount: stripe.Int64(100)}
	params.SetIdempotencyKey("invoice:" + id) // want error stablekey
	transfer.New(params)
}

func Skipped(w http.ResponseWriter, r *http.Request) {
	id := uuid.NewString()
	err := unless(r.FormValue("draft") == "", func() error {
		id = r.FormValue("draft")
		return nil
	})
	if err != nil {
		return
	}
	params := &stripe.TransferParams{Amount: stripe.Int64(100)}
	params.SetIdempotencyKey("invoice:" + id) // want error stablekey
	transfer.New(params)
}

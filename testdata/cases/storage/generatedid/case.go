// The ID of an audit record comes from a generator behind an interface, so its insert is no claim.
// expect: error missingkey
package generatedid

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type IDs interface{ NewID() string }

func Checkout(db *sql.DB, ids IDs) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := db.Exec(`INSERT INTO pier_audit (id, customer) VALUES ($1, $2)`, ids.NewID(), r.FormValue("customer")); err != nil {
			return
		}
		pay(r.FormValue("customer"))
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}

// The key holds the number of an attempt that each run adds.
// expect: error stablekey
package talliedkey

import (
	"database/sql"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var n int
		if err := db.QueryRow(`SELECT COALESCE(MAX(n),0)+1 FROM pier_tries WHERE customer = $1`, r.FormValue("customer")).Scan(&n); err != nil {
			return
		}
		if _, err := db.Exec(`INSERT INTO pier_tries (n, customer) VALUES ($1, $2)`, n, r.FormValue("customer")); err != nil {
			return
		}
		payOnce(r.FormValue("customer"), fmt.Sprint(r.FormValue("customer"), n)) // want error stablekey
	}
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

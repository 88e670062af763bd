// The database makes a new key for each run.
// expect: error stablekey
package selecteduuid

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var k string
		if err := db.QueryRow(`SELECT gen_random_uuid()`).Scan(&k); err != nil {
			return
		}
		payOnce(r.FormValue("customer"), k) // want error stablekey
	}
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

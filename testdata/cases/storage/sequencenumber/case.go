// The unique number of the new order comes from a sequence, so its insert is no claim.
// expect: error missingkey
package sequencenumber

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
		if err := db.QueryRow(`SELECT nextval('order_numbers')`).Scan(&n); err != nil {
			return
		}
		if _, err := db.Exec(`INSERT INTO quay_orders (number, customer) VALUES ($1, $2)`, fmt.Sprintf("ORD-%d", n), r.FormValue("customer")); err != nil {
			return
		}
		pay(r.FormValue("customer"))
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}

// The key holds the number of declines, which the pending row of each run does not add to.
// expect: quiet
package tallieddeclines

import (
	"database/sql"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var n int
		c := r.FormValue("c")
		if err := db.QueryRow(`SELECT count(*) FROM wharf_tries WHERE c = $1 AND status = 'declined'`, c).Scan(&n); err != nil {
			return
		}
		if _, err := db.Exec(`INSERT INTO wharf_tries (c, status) VALUES ($1, 'pending')`, c); err != nil {
			return
		}
		payOnce(c, fmt.Sprint(c, n))
	}
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request: stable key)
	return err
}

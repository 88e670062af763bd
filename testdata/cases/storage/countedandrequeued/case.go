// Any error counts the attempt that the key holds, and leaves the job due until the count runs out.
// expect: error stablekey, error tickerlock
package countedandrequeued

import (
	"database/sql"
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(db *sql.DB) {
	for range time.Tick(time.Hour) {
		var n int
		var id string
		if err := db.QueryRow(`SELECT id, tries FROM wharf_jobs WHERE status = 'due'`).Scan(&id, &n); err != nil {
			continue
		}
		if err := payOnce(id, fmt.Sprint(id, n)); err != nil { // want error stablekey; error tickerlock
			s := "due"
			if n > 4 {
				s = "dead"
			}
			db.Exec(`UPDATE wharf_jobs SET tries = tries + 1, status = $2 WHERE id = $1`, id, s)
		}
	}
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

// The middleware that opens a transaction wraps another route. The checkout is registered bare, so its keyless
// charge is in a request and in no transaction.
// expect: error missingkey
package httpotherroute

import (
	"database/sql"
	"log"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func transactional(db *sql.DB, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tx, err := db.BeginTx(r.Context(), nil)
		if err != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		defer tx.Rollback()
		next.ServeHTTP(w, r)
		if err := tx.Commit(); err != nil {
			log.Print(err)
		}
	})
}

func Routes(mux *http.ServeMux, db *sql.DB) {
	mux.Handle("POST /profile", transactional(db, http.HandlerFunc(profile)))
	mux.Handle("POST /checkout", http.HandlerFunc(checkout))
}

func profile(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

func checkout(_ http.ResponseWriter, r *http.Request) {
	if err := pay(Order{Customer: r.FormValue("customer"), Cents: 900}); err != nil {
		log.Print(err)
	}
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

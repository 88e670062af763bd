// Package meteredidle charges in a middleware. One route claims before it, and another,
// whose own handler pays nothing, does not.
//
// expect: error missingkey
package meteredidle

import (
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

var db *sql.DB

func once(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		res, err := db.Exec("INSERT INTO metered_orders (id) VALUES ($1) ON CONFLICT DO NOTHING", r.FormValue("id"))
		if err != nil {
			return
		}
		if n, _ := res.RowsAffected(); n == 1 {
			next.ServeHTTP(w, r)
		}
	})
}

func meter(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		charge.New(&stripe.ChargeParams{}) // want error missingkey
		next.ServeHTTP(w, r)
	})
}

func Routes() http.Handler {
	r := chi.NewRouter()
	r.With(once, meter).Post("/checkout", checkout)
	r.With(meter).Post("/search", func(http.ResponseWriter, *http.Request) {})
	return r
}

func checkout(_ http.ResponseWriter, r *http.Request) {
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey("order-" + r.FormValue("id"))
	charge.New(params)
}

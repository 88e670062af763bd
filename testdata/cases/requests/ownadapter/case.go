// Package ownadapter serves a function through a handler type of its own, whose
// ServeHTTP claims the request. No way to the function goes round that.
//
// expect: warning missingkey
package ownadapter

import (
	"database/sql"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

var db *sql.DB

type once func(http.ResponseWriter, *http.Request)

func (h once) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	res, err := db.Exec("INSERT INTO adapted_orders (id) VALUES ($1) ON CONFLICT DO NOTHING", r.FormValue("id"))
	if err != nil {
		return
	}
	if n, _ := res.RowsAffected(); n == 1 {
		h(w, r)
	}
}

func Routes(m *http.ServeMux) { m.Handle("POST /pay", once(pay)) }

func pay(http.ResponseWriter, *http.Request) {
	charge.New(&stripe.ChargeParams{}) // want warning missingkey; payment(request: no key, assumed claim)
}

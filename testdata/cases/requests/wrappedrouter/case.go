// Package wrappedrouter keeps chi behind a type of its own. The claim that one group
// uses guards that group's route, and not its neighbour's.
//
// expect: error missingkey
package wrappedrouter

import (
	"database/sql"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type router struct{ inner chi.Router }

func (r *router) Route(pattern string, add func(*router)) {
	r.inner.Route(pattern, func(inner chi.Router) { add(&router{inner}) })
}

func (r *router) Use(middleware func(http.Handler) http.Handler) { r.inner.Use(middleware) }

func (r *router) Post(pattern string, h http.HandlerFunc) { r.inner.Post(pattern, h) }

var db *sql.DB

func once(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		res, err := db.Exec("INSERT INTO wrapped_orders (id) VALUES ($1) ON CONFLICT DO NOTHING", r.FormValue("id"))
		if err != nil {
			return
		}
		if n, _ := res.RowsAffected(); n == 1 {
			next.ServeHTTP(w, r)
		}
	})
}

func Routes() http.Handler {
	r := &router{chi.NewRouter()}
	r.Route("/orders", func(r *router) {
		r.Use(once)
		r.Post("/pay", payOrder)
	})
	r.Route("/tips", func(r *router) {
		r.Post("/pay", payTip)
	})
	return r.inner
}

func payOrder(http.ResponseWriter, *http.Request) {
	charge.New(&stripe.ChargeParams{}) // want warning missingkey
}

func payTip(http.ResponseWriter, *http.Request) {
	charge.New(&stripe.ChargeParams{}) // want error missingkey
}

// A gorilla/mux router claims in a middleware that is an object, and the keyless route is on a subrouter of it.
// expect: warning missingkey
package muxparent

import (
	"context"
	"net/http"

	"github.com/gorilla/mux"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type deduper struct{ rdb *redis.Client }

func (d *deduper) Middleware(next http.Handler) http.Handler { return once(d.rdb)(next) }

func Routes(rdb *redis.Client) http.Handler {
	r := mux.NewRouter().StrictSlash(true)
	orders := r.PathPrefix("/orders").Headers("Accept", "application/json").Schemes("https").Subrouter()
	orders.Methods(http.MethodPost).Path("/checkout").HandlerFunc(checkout)
	r.Use((&deduper{rdb}).Middleware)
	return r
}

func once(rdb *redis.Client) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !first(r.Context(), rdb, r.Header.Get("Idempotency-Key")) {
				w.WriteHeader(http.StatusConflict)
				return
			}
			next.ServeHTTP(w, r)
		})
	}
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

func checkout(w http.ResponseWriter, r *http.Request) {
	if err := pay(r.FormValue("customer")); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

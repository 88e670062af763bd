// One gorilla/mux subrouter claims and another verifies webhooks. The keyless route is on a third, behind
// neither.
// expect: error missingkey
package muxothersubrouter

import (
	"context"
	"io"
	"net/http"

	"github.com/gorilla/mux"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/webhook"
)

func Routes(rdb *redis.Client, secret string) http.Handler {
	r := mux.NewRouter()
	account := r.PathPrefix("/account").Subrouter()
	account.Use(once(rdb))
	account.HandleFunc("/profile", profile)
	hooks := r.PathPrefix("/hooks").Subrouter()
	hooks.Use(verified(secret))
	hooks.HandleFunc("/stripe", profile)
	r.PathPrefix("/orders").Subrouter().Path("/checkout").Methods(http.MethodPost).HandlerFunc(checkout)
	return r
}

func profile(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

func verified(secret string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, err := io.ReadAll(r.Body)
			if err != nil || webhook.ValidatePayload(body, r.Header.Get("Stripe-Signature"), secret) != nil {
				w.WriteHeader(http.StatusBadRequest)
				return
			}
			next.ServeHTTP(w, r)
		})
	}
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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

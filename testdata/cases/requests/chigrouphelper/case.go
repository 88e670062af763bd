// A helper makes a group with the middleware that it is given. The keyless route's group is given no claim.
// expect: error missingkey
package chigrouphelper

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r chi.Router, rdb *redis.Client) {
	group(r, once(rdb)).Post("/profile", profile)
	group(r, middleware.NoCache).Post("/checkout", checkout)
}

func group(r chi.Router, layers ...func(http.Handler) http.Handler) chi.Router {
	return r.With(middleware.Logger).With(layers...)
}

func profile(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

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

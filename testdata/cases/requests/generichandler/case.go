// A generic adapter decodes the body for typed endpoints. The one that charges with no key is behind a claim.
// expect: warning missingkey
package generichandler

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type order struct{ Customer string }

func Routes(rdb *redis.Client) http.Handler {
	r := chi.NewRouter()
	r.With(once(rdb)).Post("/checkout", endpoint(func(o order) error { return pay(o.Customer) }))
	r.Post("/quote", endpoint(func(order) error { return nil }))
	return r
}

func endpoint[In any](serve func(In) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		if json.NewDecoder(r.Body).Decode(&in) != nil || serve(in) != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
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

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

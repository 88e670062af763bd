// The claiming middleware is left out only when its store is nil, after a check of the settings that ends the
// set-up.
// expect: warning missingkey
package chioptionalstore

import (
	"context"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(rdb *redis.Client, region string) (http.Handler, error) {
	r := chi.NewRouter()
	if err := protect(r, rdb, region); err != nil {
		return nil, err
	}
	r.Post("/checkout", checkout)
	return r, nil
}

func protect(r chi.Router, rdb *redis.Client, region string) error {
	if region != "eu" && region != "us" {
		return errors.New("no such region")
	}
	if rdb != nil {
		r.Use(once(rdb))
	}
	return nil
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

// A helper applies a list of middleware, some of it a library's. Only the list of the keyless route has the
// claim.
// expect: warning missingkey
package chainhelper

import (
	"context"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(routes *http.ServeMux, rdb *redis.Client) {
	routes.Handle("POST /checkout", chain(http.HandlerFunc(checkout), middleware.Logger, once(rdb), middleware.Timeout(time.Minute)))
	routes.Handle("POST /profile", chain(http.HandlerFunc(profile), middleware.Logger))
}

func chain(h http.Handler, layers ...func(http.Handler) http.Handler) http.Handler {
	for i := len(layers) - 1; i >= 0; i-- {
		h = layers[i](h)
	}
	return h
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
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

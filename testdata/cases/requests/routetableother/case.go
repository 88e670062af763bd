// Each row of a table of routes lists its own middleware, and the claim is in another row than the keyless
// route.
// expect: error missingkey
package routetableother

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type route struct {
	verb, path string
	handler    http.HandlerFunc
	layers     []func(http.Handler) http.Handler
}

func table(rdb *redis.Client) []route {
	return []route{
		{"POST", "/profile", profile, []func(http.Handler) http.Handler{once(rdb)}},
		{verb: "POST", path: "/checkout", handler: checkout},
	}
}

func Routes(rdb *redis.Client) http.Handler {
	r := chi.NewRouter()
	for _, row := range table(rdb) {
		r.With(row.layers...).Method(row.verb, row.path, row.handler)
	}
	return r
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

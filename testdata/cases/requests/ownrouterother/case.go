// A router of the service's own keeps a list of middleware for each group. The keyless route is outside the
// group that claims.
// expect: error missingkey
package ownrouterother

import (
	"context"
	"net/http"
	"slices"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type layer = func(http.Handler) http.Handler

type router struct {
	routes *http.ServeMux
	layers []layer
}

func (r *router) group(more ...layer) *router {
	return &router{routes: r.routes, layers: append(slices.Clone(r.layers), more...)}
}

func (r *router) post(path string, h http.HandlerFunc) { r.handle("POST", path, h) }

func (r *router) handle(verb, path string, h http.Handler) {
	for _, wrap := range slices.Backward(r.layers) {
		h = wrap(h)
	}
	r.routes.Handle(verb+" "+path, h)
}

func Routes(rdb *redis.Client) http.Handler {
	r := &router{routes: http.NewServeMux()}
	r.group(once(rdb)).post("/profile", profile)
	r.post("/checkout", checkout)
	return r.routes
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

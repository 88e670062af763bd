// A middleware is a struct that holds the next handler, and claims before the keyless route.
// expect: warning missingkey
package objectmiddleware

import (
	"context"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type deduper struct {
	rdb  *redis.Client
	next http.Handler
}

func (d *deduper) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if isRead(r.Method) || first(r.Context(), d.rdb, r.Header.Get("Idempotency-Key")) {
		d.next.ServeHTTP(w, r)
	}
}

func isRead(verb string) bool { return verb == http.MethodGet || verb == http.MethodHead }

func Routes(rdb *redis.Client) http.Handler {
	r := chi.NewRouter()
	r.Use(func(next http.Handler) http.Handler { return &deduper{rdb, next} })
	r.Put("/checkout", checkout)
	return r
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

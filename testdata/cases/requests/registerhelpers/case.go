// Routes are registered through two levels of helpers, and the keyless one through the helper that adds the
// claim.
// expect: warning missingkey
package registerhelpers

import (
	"context"
	"net/http"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Server struct {
	routes *http.ServeMux
	rdb    *redis.Client
}

func (s *Server) Register() {
	s.post("/profile", profile)
	s.postOnce("/checkout", checkout)
}

func (s *Server) post(path string, h http.HandlerFunc) { s.handle("POST", path, h) }

func (s *Server) postOnce(path string, h http.HandlerFunc) { s.handle("POST", path, once(s.rdb)(h)) }

func (s *Server) handle(verb, path string, h http.Handler) { s.routes.Handle(verb+" "+path, h) }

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

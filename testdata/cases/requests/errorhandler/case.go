// Handlers return an error, and a type of the service's own adapts them. The keyless one is behind a claiming
// method.
// expect: warning missingkey
package errorhandler

import (
	"context"
	"net/http"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type action func(http.ResponseWriter, *http.Request) error

func (a action) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := a(w, r); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}

type Server struct{ rdb *redis.Client }

func (s *Server) Routes(routes *http.ServeMux) {
	routes.Handle("POST /checkout", s.once(action(s.checkout)))
	routes.Handle("POST /profile", action(s.profile))
}

func (s *Server) once(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if first(r.Context(), s.rdb, r.Header.Get("Idempotency-Key")) {
			next.ServeHTTP(w, r)
		}
	}
}

func (s *Server) checkout(_ http.ResponseWriter, r *http.Request) error {
	return pay(r.FormValue("customer"))
}

func (s *Server) profile(http.ResponseWriter, *http.Request) error { return nil }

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

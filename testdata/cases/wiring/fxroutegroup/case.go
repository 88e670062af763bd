// Handlers are members of an fx group, and the ServeMux that collects them is served behind a claim.
// expect: warning missingkey
package main

import (
	"context"
	"net/http"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

type route interface {
	http.Handler
	Pattern() string
}

type till struct{}

func newTill() *till { return &till{} }

func (*till) Pattern() string { return "POST /checkout" }

func (*till) ServeHTTP(w http.ResponseWriter, r *http.Request) { checkout(w, r) }

func newMux(all []route) *http.ServeMux {
	routes := http.NewServeMux()
	for _, r := range all {
		routes.Handle(r.Pattern(), r)
	}
	return routes
}

func newServer(routes *http.ServeMux, rdb *redis.Client) *http.Server {
	return &http.Server{Addr: ":8080", Handler: once(rdb)(routes)}
}

func main() {
	fx.New(
		fx.Supply(redis.NewClient(&redis.Options{})),
		fx.Provide(fx.Annotate(newTill, fx.As(new(route)), fx.ResultTags(`group:"routes"`))),
		fx.Provide(fx.Annotate(newMux, fx.ParamTags(`group:"routes"`)), newServer),
		fx.Invoke((*http.Server).ListenAndServe),
	).Run()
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

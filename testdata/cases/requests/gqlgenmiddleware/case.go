// A chi middleware claims in front of a gqlgen server, whose mutation charges with no key.
// expect: warning missingkey
package gqlgenmiddleware

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/go-chi/chi/v5"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r chi.Router, rdb *redis.Client) {
	r.With(once(rdb)).Handle("/query", handler.New(NewExecutableSchema(Config{Resolvers: &Resolver{}})))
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

type Resolver struct{}

func (r *Resolver) Mutation() MutationResolver { return &mutationResolver{r} }

type mutationResolver struct{ *Resolver }

func (*mutationResolver) PayOrder(_ context.Context, customer, _ string) (bool, error) {
	err := pay(customer)
	return err == nil, err
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

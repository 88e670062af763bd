// A gqlgen extension claims for each operation, before the mutation that charges with no key.
// expect: warning missingkey
package gqlgenextension

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type deduper struct{ rdb *redis.Client }

func (deduper) ExtensionName() string { return "Deduper" }

func (deduper) Validate(graphql.ExecutableSchema) error { return nil }

func (d deduper) InterceptOperation(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	if !first(ctx, d.rdb, graphql.GetOperationContext(ctx).Headers.Get("Idempotency-Key")) {
		return graphql.OneShot(graphql.ErrorResponse(ctx, "duplicate"))
	}
	return next(ctx)
}

func Routes(routes *http.ServeMux, rdb *redis.Client) {
	server := handler.NewDefaultServer(NewExecutableSchema(Config{Resolvers: &Resolver{}}))
	server.Use(deduper{rdb})
	routes.Handle("/query", server)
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

// A gqlgen server opens a transaction around each field, and a mutation charges in it under a stable key.
// expect: warning txclaim
package gqlgentransaction

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type txKey struct{}

func Routes(routes *http.ServeMux, db *sql.DB) {
	server := handler.New(NewExecutableSchema(Config{Resolvers: &Resolver{}})) // want warning txclaim
	server.AroundFields(func(ctx context.Context, next graphql.Resolver) (any, error) {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return nil, err
		}
		defer tx.Rollback()
		result, err := next(context.WithValue(ctx, txKey{}, tx))
		if err != nil {
			return nil, err
		}
		return result, tx.Commit()
	})
	routes.Handle("/query", server)
}

type Resolver struct{}

func (r *Resolver) Mutation() MutationResolver { return &mutationResolver{r} }

type mutationResolver struct{ *Resolver }

func (*mutationResolver) PayOrder(_ context.Context, customer, order string) (bool, error) {
	err := pay(customer, "order-"+order)
	return err == nil, err
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request, transaction: stable key)
	return err
}

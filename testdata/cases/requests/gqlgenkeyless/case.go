// A gqlgen mutation charges with no key. Generated code calls its resolver through two interfaces.
// expect: error missingkey
package gqlgenkeyless

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(routes *http.ServeMux) {
	routes.Handle("/query", handler.New(NewExecutableSchema(Config{Resolvers: &Resolver{}})))
}

type Resolver struct{}

func (r *Resolver) Mutation() MutationResolver { return &mutationResolver{r} }

type mutationResolver struct{ *Resolver }

func (*mutationResolver) PayOrder(_ context.Context, customer, _ string) (bool, error) {
	err := pay(customer)
	return err == nil, err
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}

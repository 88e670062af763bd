// fx injects the function that makes a key, and the one that is provided is random.
// expect: error stablekey
package main

import (
	"log"
	"os"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

type keyFunc func(order string) string

type till struct{ key keyFunc }

func newTill(key keyFunc) *till { return &till{key} }

func stable() keyFunc { return func(order string) string { return "order-" + order } }

func random() keyFunc { return func(string) string { return uuid.NewString() } }

func main() {
	log.Print(stable()("probe"))
	fx.New(fx.Provide(random, newTill), fx.Invoke(func(t *till) error { return pay(os.Args[1], t.key(os.Args[2])) })) // want error stablekey
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

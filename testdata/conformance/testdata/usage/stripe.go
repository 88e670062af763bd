// Package usage pays through the libraries of the catalog as their users do. A
// "want" comment names the rules that report in the
// function below it. The other functions are quiet.
package usage

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func pay(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(500)}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}

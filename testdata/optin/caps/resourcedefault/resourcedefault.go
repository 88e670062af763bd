// A resource client is given the SDK's own backend, which nothing in the program replaces.
// expect: warning spendcap
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(params *stripe.ChargeParams) error {
	charges := charge.Client{B: stripe.GetBackend(stripe.APIBackend), Key: os.Getenv("STRIPE_RESTRICTED_KEY")} // want warning spendcap
	_, err := charges.New(params)                                                                              // want payment(no scope: no key)
	return err
}

func main() {
	params := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd"), Customer: stripe.String(os.Args[1])}
	if err := Collect(params); err != nil {
		log.Fatal(err)
	}
}

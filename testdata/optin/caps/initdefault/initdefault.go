// An empty client is set up by Init, with nil backends.
// expect: warning spendcap
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(params *stripe.ChargeParams) error {
	api := &client.API{}
	api.Init(os.Getenv("STRIPE_RESTRICTED_KEY"), nil) // want warning spendcap
	_, err := api.Charges.New(params)                 // want payment(no scope: no key)
	return err
}

func main() {
	params := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd"), Customer: stripe.String(os.Args[1])}
	if err := Collect(params); err != nil {
		log.Fatal(err)
	}
}

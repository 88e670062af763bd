// The key is restricted, but nil backends send the charge straight to Stripe.
// expect: warning spendcap
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(params *stripe.ChargeParams) error {
	api := client.New(os.Getenv("STRIPE_RESTRICTED_KEY"), nil) // want warning spendcap
	_, err := api.Charges.New(params)                          // want payment(no scope: no key)
	return err
}

func main() {
	params := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd"), Customer: stripe.String(os.Args[1])}
	if err := Collect(params); err != nil {
		log.Fatal(err)
	}
}

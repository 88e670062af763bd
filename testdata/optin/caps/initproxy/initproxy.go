// An empty client is set up by Init, with the proxy as its backend.
// expect: quiet
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(proxyURL string, params *stripe.ChargeParams) error {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	api := &client.API{}
	api.Init(os.Getenv("STRIPE_RESTRICTED_KEY"), &stripe.Backends{API: proxy})
	_, err := api.Charges.New(params) // want payment(no scope: no key)
	return err
}

func main() {
	params := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd"), Customer: stripe.String(os.Args[1])}
	if err := Collect(os.Getenv("PAYMENT_PROXY_URL"), params); err != nil {
		log.Fatal(err)
	}
}

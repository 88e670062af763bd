// A resource client is given the proxy and a restricted key.
// expect: quiet
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(proxyURL string, params *stripe.ChargeParams) error {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	charges := charge.Client{B: proxy, Key: os.Getenv("STRIPE_RESTRICTED_KEY")}
	_, err := charges.New(params) // want payment(no scope: no key)
	return err
}

func main() {
	params := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd"), Customer: stripe.String(os.Args[1])}
	if err := Collect(os.Getenv("PAYMENT_PROXY_URL"), params); err != nil {
		log.Fatal(err)
	}
}

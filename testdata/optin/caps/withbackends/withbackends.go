// stripe.NewClient is pointed at the proxy by WithBackends.
// expect: quiet
package main

import (
	"context"
	"log"
	"os"

	"github.com/stripe/stripe-go/v82"
)

func Collect(ctx context.Context, proxyURL, customer string, cents int64) error {
	backends := stripe.NewBackendsWithConfig(&stripe.BackendConfig{URL: stripe.String(proxyURL)})
	sc := stripe.NewClient(os.Getenv("STRIPE_RESTRICTED_KEY"), stripe.WithBackends(backends))
	_, err := sc.V1PaymentIntents.Create(ctx, &stripe.PaymentIntentCreateParams{ // want payment(no scope: no key)
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}

func main() {
	if err := Collect(context.Background(), os.Getenv("PAYMENT_PROXY_URL"), os.Args[1], 500); err != nil {
		log.Fatal(err)
	}
}

// The fallback for a missing variable is an obvious placeholder, with which nobody can pay.
// expect: quiet
package placeholderfallback

import (
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func getenv(name, fallback string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	return fallback
}

func Collect(proxyURL string, params *stripe.ChargeParams) error {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	api := client.New(getenv("STRIPE_RESTRICTED_KEY", "sk_test_your_key_here"), &stripe.Backends{API: proxy})
	_, err := api.Charges.New(params) // want payment(no scope: stable key)
	return err
}

// The fallback for a missing variable is a live key.
// expect: warning spendcap
package livefallback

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
	api := client.New(getenv("STRIPE_RESTRICTED_KEY", "sk_live_x"), &stripe.Backends{API: proxy}) // want warning spendcap
	_, err := api.Charges.New(params)                                                             // want payment(no scope: stable key)
	return err
}

// The charge goes through the proxy, with the key that the configuration lists as unrestricted.
// expect: warning spendcap
package unrestricted

import (
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(proxyURL string, params *stripe.ChargeParams) error {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	api := client.New(os.Getenv("STRIPE_SECRET_KEY"), &stripe.Backends{API: proxy}) // want warning spendcap
	_, err := api.Charges.New(params)                                               // want payment(no scope: stable key)
	return err
}

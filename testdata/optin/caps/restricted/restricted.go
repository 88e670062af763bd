// The charge goes through the proxy, with a key from a variable that is not listed. Its name only starts like
// the one that is.
// expect: quiet
package restricted

import (
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(proxyURL string, params *stripe.ChargeParams) error {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	api := client.New(os.Getenv("STRIPE_SECRET_KEY_CAPPED"), &stripe.Backends{API: proxy})
	_, err := api.Charges.New(params) // want payment(no scope: stable key)
	return err
}

// The charge goes through the proxy, but its key is written in the source.
// expect: warning spendcap
package literalkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(proxyURL string, params *stripe.ChargeParams) error {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	api := client.New("sk_live_x", &stripe.Backends{API: proxy}) // want warning spendcap
	_, err := api.Charges.New(params)                            // want payment(no scope: stable key)
	return err
}

// The charge goes through the proxy, but its key is a named constant.
// expect: warning spendcap
package constantkey

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

const apiKey = "sk_live_x"

func Collect(proxyURL string, params *stripe.ChargeParams) error {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	api := client.New(apiKey, &stripe.Backends{API: proxy}) // want warning spendcap
	_, err := api.Charges.New(params)                       // want payment(no scope: stable key)
	return err
}

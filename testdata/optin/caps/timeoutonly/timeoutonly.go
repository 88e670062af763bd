// The backends are built by hand, but only to set a timeout. With no URL they still lead to Stripe.
// expect: warning spendcap
package timeoutonly

import (
	"net/http"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(params *stripe.ChargeParams) error {
	backends := stripe.NewBackendsWithConfig(&stripe.BackendConfig{HTTPClient: &http.Client{Timeout: time.Minute}}) // want warning spendcap
	api := client.New(os.Getenv("STRIPE_RESTRICTED_KEY"), backends)
	_, err := api.Charges.New(params) // want payment(no scope: stable key)
	return err
}

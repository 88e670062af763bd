// The operation hands every error back to backoff.Retry, which repeats it.
// expect: warning retrydecline
package backoffall

import (
	"github.com/cenkalti/backoff/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) error {
	return backoff.Retry(func() error {
		_, err := api.Charges.New(params) // want warning retrydecline; payment(retry: stable key)
		return err
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

// retry-go repeats every error unless it is told otherwise, and these options only count and pace the attempts.
// expect: warning retrydecline
package retrygo

import (
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) error {
	return retry.Do(func() error {
		_, err := api.Charges.New(params) // want warning retrydecline; payment(retry: stable key)
		return err
	}, retry.Attempts(3), retry.Delay(time.Second))
}

// The callback never looks at the error, but the predicate given to RetryIf does.
// expect: quiet
package retryif

import (
	"errors"

	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) error {
	return retry.Do(func() error {
		_, err := api.Charges.New(params) // want payment(retry: stable key)
		return err
	}, retry.Attempts(3), retry.RetryIf(transient))
}

func transient(err error) bool {
	var refusal *stripe.Error
	return !errors.As(err, &refusal) || refusal.HTTPStatusCode >= 500
}

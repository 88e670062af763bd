// The operation marks a card error as permanent, which ends backoff.Retry.
// expect: quiet
package permanent

import (
	"errors"

	"github.com/cenkalti/backoff/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) error {
	return backoff.Retry(func() error {
		_, err := api.Charges.New(params) // want payment(retry: stable key)
		var refusal *stripe.Error
		if errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

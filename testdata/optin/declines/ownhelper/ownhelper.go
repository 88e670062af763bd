// The user's own retry helper repeats whatever fails.
// expect: warning retrydecline
package ownhelper

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) error {
	return withRetries(3, func() error { // want warning retrydecline
		_, err := api.Charges.New(params) // want payment(retry: stable key)
		return err
	})
}

func withRetries(attempts int, op func() error) (err error) {
	for range attempts {
		if err = op(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

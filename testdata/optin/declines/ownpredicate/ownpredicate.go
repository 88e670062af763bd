// The user's own retry helper repeats only the errors that its predicate accepts.
// expect: quiet
package ownpredicate

import (
	"errors"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) error {
	return withRetries(3, transient, func() error {
		_, err := api.Charges.New(params) // want payment(retry: stable key)
		return err
	})
}

func withRetries(attempts int, retryable func(error) bool, op func() error) (err error) {
	for range attempts {
		if err = op(); err == nil || !retryable(err) {
			return err
		}
		time.Sleep(time.Second)
	}
	return err
}

func transient(err error) bool {
	var refusal *stripe.Error
	return !errors.As(err, &refusal) || refusal.HTTPStatusCode >= 500
}

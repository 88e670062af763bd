// The error is wrapped on its way to the loop, which still asks only whether there is one.
// expect: warning retrydecline
package onlywrapped

import (
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) (err error) {
	for range 3 {
		if err = pay(api, params); err == nil { // want warning retrydecline
			return nil
		}
		time.Sleep(time.Second)
	}
	return fmt.Errorf("giving up: %w", err)
}

func pay(api *client.API, params *stripe.ChargeParams) error {
	if _, err := api.Charges.New(params); err != nil { // want payment(retry: stable key)
		return fmt.Errorf("charging the card: %w", err)
	}
	return nil
}

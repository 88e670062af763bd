// The loop asks only whether the charge failed.
// expect: warning retrydecline
package plainloop

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) (err error) {
	for range 3 {
		if _, err = api.Charges.New(params); err == nil { // want warning retrydecline; payment(retry: stable key)
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

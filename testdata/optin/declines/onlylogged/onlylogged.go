// The error's text is logged, and does not decide whether to try again.
// expect: warning retrydecline
package onlylogged

import (
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) (err error) {
	for range 3 {
		if _, err = api.Charges.New(params); err == nil { // want warning retrydecline; payment(retry: stable key)
			return nil
		}
		log.Printf("charge failed: %s", err.Error())
		time.Sleep(time.Second)
	}
	return err
}

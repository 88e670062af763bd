// A helper in another package tells a decline from other errors, and the loop ends on one.
// expect: quiet
package classifier

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"optin.test/declines/classifier/failure"
)

func Collect(api *client.API, params *stripe.ChargeParams) (err error) {
	for range 3 {
		if _, err = api.Charges.New(params); err == nil { // want payment(retry: stable key)
			return nil
		}
		if failure.IsDecline(err) {
			return err
		}
		time.Sleep(time.Second)
	}
	return err
}

// The loop ends on a card error.
// expect: quiet
package errorsas

import (
	"errors"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, params *stripe.ChargeParams) (err error) {
	for range 3 {
		if _, err = api.Charges.New(params); err == nil { // want payment(retry: stable key)
			return nil
		}
		var refusal *stripe.Error
		if errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard {
			return err
		}
		time.Sleep(time.Second)
	}
	return err
}
